"""An import from end to end: take the files in, preview, apply, report, undo."""
