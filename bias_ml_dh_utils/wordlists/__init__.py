"""Lists of words: the published ones, and those in users' files."""
