"""What is hidden from the players, and the two views of a text: theirs and the DM's."""
