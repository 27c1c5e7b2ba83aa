"""What figures are built from."""
