"""A stay: one group's days at the house, and what the hosts do between two groups."""
