"""One page's analysis and evidence, which terms, sections and the book index share."""
