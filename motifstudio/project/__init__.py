"""The immutable document: what was opened and what was computed from it."""
