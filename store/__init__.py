"""Everything in Redis: records, the commit, the inbox and outbox, and the embedded server."""
