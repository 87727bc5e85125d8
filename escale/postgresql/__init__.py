"""Django’s PostgreSQL back end, quick to come back after the server restarts."""
