"""An exam question in the instructor's own words, which a person marks."""
