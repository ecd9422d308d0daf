"""One module for each format that a map can be written in."""
