"""The box page: the cards, advisors and boards that players have entered."""
