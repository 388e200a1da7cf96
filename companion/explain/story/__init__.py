"""A game's events, told in sentences and diagrams."""
