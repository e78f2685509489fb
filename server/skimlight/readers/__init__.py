"""Read files into Documents. Start with `files.read_documents`."""
