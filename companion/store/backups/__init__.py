"""Backups, and recovery from damage."""
