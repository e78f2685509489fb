"""The mark for something that a reader left out of a sentence, such as a long formula."""

HOLE = "…"
"""It is a hole where it follows a space or opens a paragraph. A sentence that has one is never quoted."""
