"""What is kept between evenings, in one SQLite file: games, players and the catalogue."""
