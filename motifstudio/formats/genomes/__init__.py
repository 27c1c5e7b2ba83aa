"""Genomes that stay in their files, and are read by index."""
