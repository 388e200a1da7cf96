"""Learning by playing: two guided lessons on real tables, and puzzles."""
