"""Club: the standings, a page for each player and each game, and recording a result."""
