"""The wording of every card, kept together. `Markup.format` escapes what it is given, so users' text stays text."""
