"""Reminders before and at deadlines, and to-dos that wait for someone else."""
