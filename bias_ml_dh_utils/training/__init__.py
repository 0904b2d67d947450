"""From texts or n-grams to counts, and from counts to vectors."""
