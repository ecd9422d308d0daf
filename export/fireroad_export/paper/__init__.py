"""The incident map, as a georeferenced PDF."""
