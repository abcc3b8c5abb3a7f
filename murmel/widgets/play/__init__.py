"""The game as a game: a board, a Throw button, and a computer that plays by itself."""
