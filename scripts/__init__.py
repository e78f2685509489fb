"""Fitting, evaluation and benchmarks. Run each from the repository's root: python -m scripts.NAME"""

import os

os.environ["SKIMLIGHT_OFFLINE"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
