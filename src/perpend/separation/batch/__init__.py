"""Many separation questions on one graph, answered together."""
