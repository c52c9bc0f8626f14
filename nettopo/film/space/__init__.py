"""Geometry: a Space, its camera and its marks."""
