"""Timing every action through every door, on stores of several sizes."""
