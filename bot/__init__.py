"""The doors (telegram, terminal, api, webapp, mcp, mail, cli), the chat's features, and their turns and cards."""
