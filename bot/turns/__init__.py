"""From a stored event, or a record that falls due, to one commit."""
