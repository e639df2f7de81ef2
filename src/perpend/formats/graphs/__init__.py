"""Formats that hold a graph alone, one module a format."""
