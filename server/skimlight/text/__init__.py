"""Tokens, sentences, tags, candidate phrases and vectors. Knows nothing of Wikipedia."""
