"""Measuring the comments, and fitting the ranker, from model-judged verdicts. See README.md here."""
