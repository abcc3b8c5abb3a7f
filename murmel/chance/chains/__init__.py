"""Markov chains, and the exact answers about the game that are chains too."""
