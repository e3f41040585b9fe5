"""Adding to the DM's files. No verb has code of its own here: all follows from the descriptions of the fields."""
