"""Which pairs of issues are the same problem."""
