"""Shapes and the labelled datasets made of them."""
