"""Highlights: the terms that a reader should learn, their scores, and where each is marked."""
