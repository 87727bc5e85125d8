"""What a match and a score sheet share: a code, devices, limits and a live page."""
