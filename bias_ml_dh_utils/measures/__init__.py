"""Numbers that describe associations in an Embedding, and how far to trust them."""
