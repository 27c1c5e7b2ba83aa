"""Views of the models of an alignment, and of paths through an HMM."""
