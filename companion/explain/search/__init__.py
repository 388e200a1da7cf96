"""Finding rules and cards."""
