"""Traces of models that users train themselves."""
