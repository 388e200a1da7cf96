"""Disputes, their rulings and their links."""
