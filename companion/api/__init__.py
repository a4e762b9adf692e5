"""`Game` and `Library`, and a position as programs see it. They join the layers below."""
