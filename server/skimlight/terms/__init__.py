"""Key terms: CTI, the default ranking, core terms, the baselines and the book index."""
