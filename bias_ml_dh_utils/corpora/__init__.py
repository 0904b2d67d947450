"""Texts with their metadata: reading them, cutting them into words and searching them."""
