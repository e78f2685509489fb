"""Read PDFs: `fragments` extracts positioned text, `columns` orders it, and `reader` runs all steps."""
