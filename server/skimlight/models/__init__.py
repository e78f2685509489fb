"""Fitted scorers and word vectors."""
