"""Fitting, evaluation and benchmarks. Run each from the repository's root: python -m scripts.FOLDER.NAME"""

import os

os.environ["SKIMLIGHT_OFFLINE"] = "1"
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
