"""Definitions: the page's own sentence on a term, and whether that sentence defines it."""
