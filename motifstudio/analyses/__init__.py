"""One module per analysis: its settings, its run function and its result."""
