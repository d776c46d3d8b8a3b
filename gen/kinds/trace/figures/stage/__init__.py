"""A picture of one moment of a run: the code, what it holds, and a line on what happened."""
