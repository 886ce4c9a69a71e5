"""Each repository's own files and releases, stored and indexed."""
