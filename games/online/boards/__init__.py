"""One package for each game, named by its key: how its views become a page."""
