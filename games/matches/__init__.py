"""Matches, each stored as its set-up and an append-only log of moves."""
