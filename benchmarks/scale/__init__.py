"""How speed holds up as data and traffic grow."""
