"""The videos, their words in each language, and what a course folder changes in them."""
