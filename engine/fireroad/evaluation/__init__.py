"""Labelled scenes, and how well a map agrees with them."""
