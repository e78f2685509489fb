"""Answer a question with a page's own sentences."""
