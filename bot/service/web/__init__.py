"""From an HTTP delivery to stored jobs."""
