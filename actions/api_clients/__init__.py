"""What another program can ask of a person, and doing a repeated request only once."""
