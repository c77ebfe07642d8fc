"""Numbers that only grow: tokens, the record of each tool, and metrics."""
