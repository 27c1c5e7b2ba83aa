"""The view of a page of panels."""
