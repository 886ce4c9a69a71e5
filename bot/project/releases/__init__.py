"""Which release fixed what a report describes, and whether the reporter has it."""
