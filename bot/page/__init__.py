"""Help before filing: a page that reads a pasted log, and keeps none of it."""
