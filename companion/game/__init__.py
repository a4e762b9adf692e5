"""One game: its ledger, changes to its past, and a set-up being made."""
