"""The terminal as a chat: lines become events, and the outbox is printed."""
