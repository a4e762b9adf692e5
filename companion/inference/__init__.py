"""What a half-known card probably does, from what the table showed, and which numbers are in doubt."""
