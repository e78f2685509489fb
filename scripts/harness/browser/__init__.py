"""Runs the real extension and the real server in Chromium and Firefox, with no network."""
