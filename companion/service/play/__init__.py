"""A game in progress: its commands, its history, and what can be looked up beside it."""
