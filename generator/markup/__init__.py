"""Markdown as Obsidian and GitHub read it. Nothing here knows about campaigns."""
