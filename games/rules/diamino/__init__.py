"""Diamino: a race to spell a silly phrase together, one tile at a time."""
