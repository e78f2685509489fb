"""Ordinary words: WordNet, fetched once and stored for instant look-up."""
