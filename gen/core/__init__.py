"""What every layer shares: faults, limits, results, and the reading of text and grids."""
