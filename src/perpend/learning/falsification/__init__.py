"""Testing the statements that a graph implies against data, and repairing the graph."""
