"""When Telegram is not enough: the second channel, escalation and the watch from outside."""
