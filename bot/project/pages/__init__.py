"""The project's docs: read into sections, and searched for the few lines that answer a report."""
