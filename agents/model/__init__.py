"""Talking to the model provider."""
