"""PDF: placed text (`fragments`), then lines in reading order, then paragraphs and headings."""
