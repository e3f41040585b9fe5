"""Bloodied side by side with Beancount, Pelican and Hugo. `make bench` runs it."""
