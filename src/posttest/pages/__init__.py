"""HTML pages in one look. Each is a single file that holds all it needs and asks nothing of the network."""
