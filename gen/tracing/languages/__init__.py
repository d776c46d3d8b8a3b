"""A package for each language, named as in `Language`. `toolchain.py` says what it provides."""
