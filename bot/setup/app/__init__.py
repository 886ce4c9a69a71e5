"""A new GitHub App, registered from a manifest, and the files that its server reads."""
