"""Positions, and routes between them."""
