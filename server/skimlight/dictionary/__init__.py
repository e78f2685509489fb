"""The English dictionary: WordNet, downloaded once and stored in SQLite."""
