"""A floor for each fitted ranker, which catches broken weights or features. docs/results.md has real figures.

The texts were written for these tests and are model-labelled. Nothing may be fitted to them.
"""
