"""Finding every window that matches a known motif, with exact p-values."""
