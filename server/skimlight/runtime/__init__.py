"""What any job needs from its process: the data folder, settings, HTTP, cancellation, caches and threads."""
