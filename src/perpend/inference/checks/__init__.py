"""Numeric checks of independence: gaps, verified verdicts, and audits of a model's CPTs."""
