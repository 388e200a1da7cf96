"""Games in which the app deals the cards."""
