"""A header's YAML as the core's records, with each problem at its line."""
