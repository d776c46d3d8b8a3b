"""What a kind must provide, and what it may build on. docs/extending.md describes both."""
