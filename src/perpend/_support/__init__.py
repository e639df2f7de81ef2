"""Helpers that serve every layer: arguments, names, extras, files, progress and results."""
