"""Backups of games, as exports, and of the other files; and restoring them after damage."""
