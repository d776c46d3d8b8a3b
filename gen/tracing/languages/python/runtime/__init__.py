"""The recorder, which runs in the child beside the user's code. It imports nothing else of gen."""
