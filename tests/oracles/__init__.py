"""Slow, obviously right versions of the algorithms. They share no code with the package."""
