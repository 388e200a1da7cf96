"""The board's routes: a command in, the table's view out."""
