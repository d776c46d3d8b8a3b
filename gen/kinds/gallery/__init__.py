"""Several scenarios on one slide."""
