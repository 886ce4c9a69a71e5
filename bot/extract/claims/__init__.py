"""What the reporter says in their own sentences."""
