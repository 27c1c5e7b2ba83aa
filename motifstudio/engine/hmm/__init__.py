"""Profile hidden Markov models."""
