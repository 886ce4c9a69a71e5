"""What `issue-medic init` does: the Action's files for a checkout, or a new App for a server."""
