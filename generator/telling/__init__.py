"""The narrator. All that players read of the rules' results is worded here."""
