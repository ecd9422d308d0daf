"""Blocks of pixels -> road probability."""
