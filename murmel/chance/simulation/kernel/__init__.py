"""The rules once more, compiled by numba, for the random and greedy strategies.

Each phase mirrors the file of the same name in murmel/game, which is the one to read first.
Tests hold the two equal, game for game. Nothing here can be imported without numba.
"""
