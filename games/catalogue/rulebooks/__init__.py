"""From a file to a rulebook that can be searched and read, linked to its game."""
