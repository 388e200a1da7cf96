"""Cards, decks and the words that describe them."""
