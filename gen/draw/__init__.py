"""Pictures: themes, fonts, scenes and plots, and their painting with Pillow and matplotlib."""
