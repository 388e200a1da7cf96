"""The frontline command."""
