"""Scripts that write the fitted weights."""
