"""The labels of the shipped models, and the commands that fit them."""
