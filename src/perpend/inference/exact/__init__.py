"""Exact inference, by message passing on a junction tree."""
