"""Dumps of Wikipedia, read as streams of articles."""
