"""The 3D workload on Manim's OpenGL renderer, the fastest 3D peer on a machine without a GPU.

    manim -qh --renderer opengl --format mp4 stock_manim_opengl.py Tori

Needs Mesa (Debian: libegl1 libegl-mesa0 libgl1-mesa-dri libgl-dev libegl-dev).
"""

from manim import DEGREES, TAU, ThreeDScene, Transform, linear
from manim.opengl import OpenGLSurface
from workloads import CLASS_COLOURS, SCALE, SECONDS, deform, torus


class Tori(ThreeDScene):
    def tori(self, t: float) -> list[OpenGLSurface]:
        return [
            OpenGLSurface(
                lambda u, v, which=which: SCALE * deform(torus(which, u, v), t),
                u_range=(0, TAU),
                v_range=(0, TAU),
                resolution=(65, 33),
                color=colour,
            )
            for which, colour in enumerate(CLASS_COLOURS)
        ]

    def construct(self) -> None:
        self.set_camera_orientation(phi=60 * DEGREES, theta=-60 * DEGREES)
        self.begin_ambient_camera_rotation(rate=0.3)
        self.play(*map(Transform, self.tori(0), self.tori(1), strict=True), run_time=SECONDS, rate_func=linear)
