"""The workflow and the settings of a repository."""
