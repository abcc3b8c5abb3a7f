"""Real throws against a model: the models, the tests, and sticks made from counts."""
