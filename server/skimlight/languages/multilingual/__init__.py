"""The rule-based grammar shared by every language with a config in `languages/configs/`."""
