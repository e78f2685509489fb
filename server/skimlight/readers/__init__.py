"""Files as documents. `files` is the way in."""
