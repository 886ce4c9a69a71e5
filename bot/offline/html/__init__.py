"""What the self-contained pages share."""
