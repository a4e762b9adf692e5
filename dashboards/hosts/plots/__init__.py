"""The charts of a page, as Panel panes."""
