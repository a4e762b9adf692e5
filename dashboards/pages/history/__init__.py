"""The history page: its lists, figures, filters and uploads."""
