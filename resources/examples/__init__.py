"""Public data behind the one-click examples; see CREDITS.md."""
