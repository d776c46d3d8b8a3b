"""Random first-course programs, whose recordings are held against their untouched runs."""
