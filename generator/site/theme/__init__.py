"""The templates and their assets."""
