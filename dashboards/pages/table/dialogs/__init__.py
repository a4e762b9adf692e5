"""What opens over the table to ask for a choice."""
