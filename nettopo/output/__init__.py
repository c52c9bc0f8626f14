"""Running renders, and putting their files in place."""
