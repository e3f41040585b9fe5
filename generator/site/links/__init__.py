"""The texts as HTML, with their links closed."""
