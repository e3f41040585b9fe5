"""Bloodied: a campaign journal that computes injuries, recovery and the odds."""
