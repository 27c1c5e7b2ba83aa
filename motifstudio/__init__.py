"""Motif Studio: sequence motifs and their models, explained in bits."""
