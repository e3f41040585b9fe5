"""Files to a Campaign. Secrets end here: later steps never have them."""
