"""Key terms: what a page is about. The answer that holds them also holds the page's highlights."""
