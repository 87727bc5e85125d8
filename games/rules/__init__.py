"""The rules of every game, as plain Python: nothing here imports Django."""
