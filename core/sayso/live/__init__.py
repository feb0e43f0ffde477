"""A take as it is being spoken."""
