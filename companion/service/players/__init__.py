"""The club's players: who sat in each seat, whom a name means, and corrections to both."""
