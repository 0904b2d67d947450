"""Word vectors: holding, reading and writing them."""
