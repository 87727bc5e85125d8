"""Live pages: actions come in over a socket, and each page is sent what changed."""
