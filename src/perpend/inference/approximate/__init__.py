"""Approximate inference: loopy belief propagation and Gibbs sampling."""
