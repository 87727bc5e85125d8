"""The hosts’ desk: who may enter it, and the front page that other apps add their sections to."""
