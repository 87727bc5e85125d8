"""Lists of games: a file becomes grids, a grid entries, and entries a plan to apply."""
