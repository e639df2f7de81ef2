"""Graphs and independence statements as text: the arrow notation, read and written."""
