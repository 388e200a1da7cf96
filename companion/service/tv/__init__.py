"""The room's TV: which games it shows, and what it is sent about them and the evening."""
