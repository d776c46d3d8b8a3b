"""Variables, arrays and the references between them, however they are shared."""
