"""`replay`: a dry run over a repository's history."""
