"""The stored jobs: their queue, the workers that run them, and what each kind does."""
