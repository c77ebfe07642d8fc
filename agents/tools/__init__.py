"""What the agent can do besides remembering. `catalogue.py` lists the tools; `base.py` says what one is."""
