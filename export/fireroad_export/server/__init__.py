"""A map in a browser, for tablets on the vehicle's Wi-Fi. docs/sharing.md has the interface."""

from fireroad_export.server.listening import Server

__all__ = ["Server"]
