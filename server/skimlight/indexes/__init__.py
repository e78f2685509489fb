"""Stored Wikipedia indexes: their format, and how they are built, listed and downloaded."""
