"""Search by meaning, and what recall shows the model."""
