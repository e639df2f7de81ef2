"""Formats that hold a model with its CPTs or factors, one module a format."""
