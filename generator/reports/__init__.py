"""What pages and the terminal share: who can play, what is due, the odds and the forms."""
