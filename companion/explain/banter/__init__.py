"""What the bots say during a game."""
