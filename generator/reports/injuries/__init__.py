"""How each kind of injury is reported."""
