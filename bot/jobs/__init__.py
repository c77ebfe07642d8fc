"""Long work: background jobs, schedules for them, and research reports."""
