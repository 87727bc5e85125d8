"""Backups, in one format for both databases and for every later version of the site."""
