"""The instructor's own code, stepped beside the arrays that it works on."""
