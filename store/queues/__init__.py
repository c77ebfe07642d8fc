"""What moves between processes: the inbox, the outbox and the signals that wake their readers."""
