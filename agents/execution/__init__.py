"""What stands between a model's call and its effect: the gate, approvals, and running things at most once."""
