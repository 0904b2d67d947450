"""From the shards of Google Books Ngram to counts for each period."""
