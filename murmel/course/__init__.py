"""The course. Its words are in notebooks/; what they state and ask is computed here."""
