"""Search over titles, people and rulebooks, on SQLite's FTS5 or PostgreSQL's own full text."""
