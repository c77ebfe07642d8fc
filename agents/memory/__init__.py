"""From the model's memory calls to staged records, and from records to the prompt."""
