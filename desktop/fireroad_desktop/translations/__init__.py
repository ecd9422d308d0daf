"""Qt's translation files. `python -m fireroad_desktop.translations` brings them up to date."""
