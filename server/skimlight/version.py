"""The release, and the HTTP API's own number, which the extension checks."""

__version__ = "0.3.0"
API_VERSION = 1
