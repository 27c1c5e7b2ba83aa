"""Scenes drawn from results, by the same code on screen and on paper."""
