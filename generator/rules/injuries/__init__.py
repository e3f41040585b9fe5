"""The kinds of injury, and the events that give and treat them."""
