"""Where files come from: the catalogue, downloads and the cache folder."""
