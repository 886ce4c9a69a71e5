"""From log lines to the root error, its stack and the excerpt that shows it."""
