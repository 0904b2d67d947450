"""Ways to remove a direction from vectors, and probes of what remains."""
