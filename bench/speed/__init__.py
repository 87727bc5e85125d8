"""How fast the site is, beside boardgame.io and a bare echo: `python -m bench.speed`."""
