"""The search for the DAG with the best score, shared by `learn` and `select`."""
