"""Diagrams, numbers and plots that stand beside the geometry."""
