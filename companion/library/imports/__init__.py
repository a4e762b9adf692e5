"""Brings files into the library, recognising what it has already."""
