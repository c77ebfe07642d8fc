"""Other programs in the chat: their tokens, and what they ask the person to approve."""
