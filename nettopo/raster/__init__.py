"""A small antialiased rasteriser with a depth buffer. It knows pixels, not Manim."""
