from tests.games.matches.tables import wall  # noqa: F401
