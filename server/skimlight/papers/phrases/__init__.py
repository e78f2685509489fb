"""Liu and Iwaihara's method, unfitted."""
