"""What outlasts one game: the saved games and decks, and the standings."""
