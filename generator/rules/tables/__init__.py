"""Injury tables: what a file holds, the rolls on one, and their exact odds."""
