"""The table's language: its catalogue of phrases, and its dates, numbers and lists."""
