"""Download Wikipedia: the sources, resumable transfers, and the server's first run."""
