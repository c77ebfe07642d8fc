"""The edge to Telegram: updates in, messages out."""
