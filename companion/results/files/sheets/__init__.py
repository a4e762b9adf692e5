"""Sheets of results, in the layouts that groups make for themselves."""
