from django.dispatch import Signal

# Sent by `start` once the database is ready, with the site's `address`. A receiver may return
# a line for the host to read.
starting = Signal()

# Sent before a database that holds data is migrated. If a receiver fails, nothing is migrated.
before_upgrade = Signal()
