"""Skimlight's place on a machine: its command, its extension's folder, its servers and starting at login."""
