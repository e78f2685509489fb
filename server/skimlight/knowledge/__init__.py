"""Access to Wikipedia for ranking and lookup: two interfaces, with local and live implementations."""
