"""The one agent: its prompt, memory, tools and the rules that hold it back."""
