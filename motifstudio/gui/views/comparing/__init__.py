"""Views of message lengths along sequences, and of aligned pairs."""
