"""Charts as matplotlib figures, some with the sentence and the table that go under them."""
