"""What was released keeps working, and what users stored with it opens whole.

Each release has a folder, written by that release itself. Never edit one: mend the product, or migrate.
"""

from pathlib import Path

RELEASED = Path(__file__).with_name("0.1.0")
