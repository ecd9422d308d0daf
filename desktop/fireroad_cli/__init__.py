"""The `fireroad` command."""
