"""`serve`: the watcher, the server and the loop that joins them."""
