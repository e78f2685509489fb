"""Lookup: link a term, in its context, to a Wikipedia article and a dictionary sense."""
