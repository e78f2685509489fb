"""Text analysis for any language: tokens, sentences, tags, candidate phrases and vectors."""
