"""Work on strangers' files happens in a child process: niced, and capped in memory and time."""
