"""The names in a release's user docs keep working, and the data that users stored with it opens whole.

Each release's folder holds data that the release itself wrote. If a test fails, fix the product or migrate.
"""

from pathlib import Path

RELEASED = Path(__file__).with_name("0.1.0")
WITH_LANGUAGES = Path(__file__).with_name("0.2.0")
WITH_NOTEBOOK = Path(__file__).with_name("0.3.0")
