"""Turns decks and rulings into the values that `printables` draws."""
