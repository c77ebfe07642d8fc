"""The HTTP API, metrics and the Telegram webhook."""
