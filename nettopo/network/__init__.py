"""Networks as plain arrays, with maths that runs on NumPy and on torch."""
