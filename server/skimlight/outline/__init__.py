"""The outline: phrases and key sentences for each section of a page."""
