"""Hit points, and the ways in which a character can fall."""
