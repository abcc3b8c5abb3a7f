"""A class's real throws on screen: the tally pad, their files and their test."""
