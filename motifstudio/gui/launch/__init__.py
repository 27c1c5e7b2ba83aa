"""Asking for an analysis's settings, and starting it. Each module covers one family."""
