"""Pictures of grids: what they show, where it goes, and how it is painted."""
