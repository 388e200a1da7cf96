"""The battle report."""
