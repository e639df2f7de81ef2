"""From data frames, arrays and text cells to typed columns."""
