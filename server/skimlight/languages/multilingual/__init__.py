"""The grammar that serves every language with a row in `languages/configs/`."""
