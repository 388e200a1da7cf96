"""The saved games, as rows and as trees of steps."""
