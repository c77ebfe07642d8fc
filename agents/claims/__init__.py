"""Keeping the model from saying that it did what it did not."""
