"""Views of motifs and their sites."""
