"""Rolls, DCs and exact odds. Nothing here knows about a game."""
