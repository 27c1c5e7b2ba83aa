"""Models that give every letter of a sequence a cost in bits."""
