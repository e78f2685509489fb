"""The back-of-the-book index (Wu and Giles, 2013, section 4.3)."""
