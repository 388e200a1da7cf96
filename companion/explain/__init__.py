"""Rulings and history in words: what happened, why, and on whose authority."""
