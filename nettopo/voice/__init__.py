"""Narration: captions as spoken text, and that as sound."""
