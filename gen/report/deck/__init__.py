"""slides.pptx: each scenario as a short lesson, on gen's own design or the instructor's."""
