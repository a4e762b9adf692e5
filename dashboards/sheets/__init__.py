"""What opens over a page to ask for a choice."""
