"""Web Mercator tiles: the pyramid of imagery, what is drawn on it, and MBTiles."""
