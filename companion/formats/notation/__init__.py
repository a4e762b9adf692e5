"""Amounts, abilities and whole cards as short text that people can type."""
