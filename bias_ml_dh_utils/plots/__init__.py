"""Figures of results. Each function draws with matplotlib and returns its axes."""
