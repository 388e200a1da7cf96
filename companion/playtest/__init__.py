"""Bots that play whole games through the rules, and what their games show about a deck."""
