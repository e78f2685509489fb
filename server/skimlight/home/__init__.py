"""The user's data folder and settings, and where the server listens."""
