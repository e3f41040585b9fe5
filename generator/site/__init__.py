"""A campaign and its chronicle to the bytes of a site. No rules are decided here."""
