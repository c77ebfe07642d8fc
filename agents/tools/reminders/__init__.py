"""Following a reminder through, for the agent and the everyday path alike."""
