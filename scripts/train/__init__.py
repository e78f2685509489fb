"""Everything that makes the fitted weights. `python -m scripts.train` runs it all; see docs/training.md."""
