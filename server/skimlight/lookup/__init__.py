"""From a term, and perhaps its context, to the article meant."""
