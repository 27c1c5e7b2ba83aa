"""Views of what was opened."""
