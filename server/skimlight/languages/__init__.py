"""One folder a language, each ending in a `Language` value."""
