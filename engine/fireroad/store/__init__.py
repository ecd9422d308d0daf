"""Vector files and the map file. The only code that uses fiona."""
