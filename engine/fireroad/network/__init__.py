"""Roads -> a graph, its dead ends, and the joining of new roads to a map's old ones."""
