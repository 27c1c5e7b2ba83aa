"""Files to engine types and back."""
