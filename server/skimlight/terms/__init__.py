"""Key terms: CTI, the default ranking, core terms and the baselines."""
