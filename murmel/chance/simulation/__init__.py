"""Many games: how they are played, by which strategies, and what is kept of them."""
