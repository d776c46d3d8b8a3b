"""From an answer to the question that an exam asks, with its choices."""
