"""The notebook: what the reader chose to keep. docs/notebook.md describes it."""
