"""The ludothèque: the games on the shelves, their rulebooks, imports and search."""
