"""Games with no cardboard: a box of our own, a dealer, bots and a coach."""
