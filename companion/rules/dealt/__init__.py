"""A table whose cards the app deals: the draft, the piles, the hands, and whose turn it is."""
