"""What a group knows of its cards: their versions, merging them, and the stock."""
