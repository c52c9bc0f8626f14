"""The reference workloads with stock Manim mobjects: `manim -qh stock_manim.py SheetTuned`."""

import numpy as np
from manim import (
    DEGREES,
    GREY,
    RIGHT,
    TAU,
    Dot,
    Scene,
    Square,
    Surface,
    ThreeDScene,
    Transform,
    UpdateFromAlphaFunc,
    VGroup,
    VMobject,
    linear,
)
from workloads import CLASS_COLOURS, SCALE, SECONDS, deform, disk_and_ring, grid, torus


def to_frame(x: np.ndarray) -> np.ndarray:
    return np.concatenate([x * SCALE, np.zeros_like(x[..., :1])], axis=-1)


class Floor(Scene):
    """Next to nothing to draw: what Manim's frame loop and encoder cost by themselves."""

    def construct(self) -> None:
        self.play(Square(0.2).animate.shift(RIGHT), run_time=SECONDS)


class SheetTuned(Scene):
    """The fastest stock way found: one path per colour, its points set from arrays."""

    def construct(self) -> None:
        classes, lines = disk_and_ring(), grid()
        circle = Dot(radius=0.025, num_components=5).points
        thirds = np.linspace(0, 1, 4)[:, None]
        mesh = VMobject(stroke_color=GREY, stroke_width=1.5)
        clouds = [VMobject(fill_color=c, fill_opacity=1, stroke_width=0) for c in CLASS_COLOURS]

        def place(_: VGroup, t: float) -> None:
            moved = to_frame(deform(lines, t))[:, :, None]
            mesh.points = (moved[:, :-1] * (1 - thirds) + moved[:, 1:] * thirds).reshape(-1, 3)
            for cloud, points in zip(clouds, classes):
                cloud.points = (to_frame(deform(points, t))[:, None] + circle).reshape(-1, 3)

        sheet = VGroup(mesh, *clouds)
        place(sheet, 0)
        self.play(UpdateFromAlphaFunc(sheet, place), run_time=SECONDS, rate_func=linear)


class Tori(ThreeDScene):
    """Two linked tori deforming under an orbiting camera."""

    def tori(self, t: float) -> VGroup:
        return VGroup(
            *(
                Surface(
                    lambda u, v, which=which: SCALE * deform(torus(which, u, v), t),
                    u_range=(0, TAU),
                    v_range=(0, TAU),
                    resolution=(64, 32),
                    checkerboard_colors=False,
                    fill_color=colour,
                    stroke_width=0,
                )
                for which, colour in enumerate(CLASS_COLOURS)
            )
        )

    def construct(self) -> None:
        self.set_camera_orientation(phi=60 * DEGREES, theta=-60 * DEGREES)
        self.begin_ambient_camera_rotation(rate=0.3)
        self.play(Transform(self.tori(0), self.tori(1)), run_time=SECONDS, rate_func=linear)
