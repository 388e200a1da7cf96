"""The expert bot, which plays the rest of the round many times over before it moves."""
