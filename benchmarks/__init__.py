"""Bloodied side by side with Pelican and Hugo. `make bench` runs it."""
