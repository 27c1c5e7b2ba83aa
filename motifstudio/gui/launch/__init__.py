"""Asking for an analysis's inputs and settings, and starting it."""
