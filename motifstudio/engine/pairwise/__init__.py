"""Aligning two sequences with a model of their population in the costs."""
