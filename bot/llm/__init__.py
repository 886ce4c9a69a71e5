"""An optional second opinion from a language model: the request, the one call, and the reply's validation."""
