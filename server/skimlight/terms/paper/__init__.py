"""Wu and Giles's methods, unfitted."""
