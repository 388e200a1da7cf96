"""The club's players: who they are, and the file that holds them."""
