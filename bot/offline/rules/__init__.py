"""`rules`: a rule's own examples, and drafts of new rules."""
