"""One embedding for each period, and measurements that follow them through time."""
