"""A class's real throws: reading, storing, exporting and testing them."""
