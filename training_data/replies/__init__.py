"""Which replies answer their issue."""
