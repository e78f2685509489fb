"""Getting Wikipedia: where from, how a file is fetched, and the server's first run."""
