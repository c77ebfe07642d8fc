"""Starting, scheduling and stopping background jobs, and what the agent is told in one."""
