"""Encoding and copying video with PyAV. Nothing here knows Manim."""
