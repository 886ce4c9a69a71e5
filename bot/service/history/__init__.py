"""Each repository's earlier issues, stored and indexed."""
