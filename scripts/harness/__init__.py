"""What tests and scripts share: browsers, servers, sample files, the evaluation data and its scoring rule."""
