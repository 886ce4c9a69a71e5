"""What the report was run on and with: machine, framework, project, versions and command."""
