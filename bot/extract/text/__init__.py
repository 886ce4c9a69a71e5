"""Pasted text made fit to read: cleaned, redacted, and sorted into prose, log and template."""
