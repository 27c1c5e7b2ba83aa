"""Profile hidden Markov models, alone or side by side as lanes."""
