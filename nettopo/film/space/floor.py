"""The floor under a picture in three dimensions, with its soft shadow."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter

from nettopo.arrays import Array, widen
from nettopo.film.space.marks import Mark, Shot, rgb
from nettopo.raster.canvas import DeferredCanvas
from nettopo.theme import theme

FIRST_TILT, FULL_TILT = 12, 45  # degrees, over which the floor fades in
GAP = 0.25  # frame units under the subject
TILE = 1.1  # frame units
POOL = 13.0  # tiles that the light reaches
SHADOW_CELL = 0.07  # frame units
SHADOW_BLUR = 2.2  # cells
SLANT = (0.22, -0.05)  # where a point's shadow falls on the screen, for each unit of its height


def shadow_of(marks: list[Mark], shot: Shot, flattening: Array) -> Callable[[], Array]:
    """What finishes the shadow: from 0 to 1, on a coarse grid over the shot's box."""
    left, top, right, bottom = shot.canvas.clip
    cell = SHADOW_CELL * shot.unit
    rows, columns = (max(2, round(side / cell)) for side in (bottom - top, right - left))
    shrink = np.diag([columns / (right - left), rows / (bottom - top), 1, 1])
    shrink[:2, 3] = -shrink[:2, :2] @ (left, top)
    canvas = DeferredCanvas(rows, columns)
    flat = replace(shot, canvas=canvas, unit=1 / SHADOW_CELL, matrix=shrink @ shot.matrix @ flattening)
    for mark in marks:
        mark.cast_shadow(flat)

    def blurred() -> Array:
        canvas.finish()
        return gaussian_filter(canvas.rgba[..., 0] / np.float32(255), SHADOW_BLUR)

    return blurred


def draw_floor(marks: list[Mark], shot: Shot, subject: Array) -> None:
    view = shot.view
    strength = np.interp(view.tilt, [FIRST_TILT, FULL_TILT], [0, 1])
    if not strength:
        return
    across, along, up = view.upright
    level = (widen(subject, 3) @ up).min() - GAP / view.scale
    origin = view.centre + up * (level - view.centre @ up)
    tiles = np.zeros((4, 3))
    tiles[:3] = np.column_stack([across * TILE / view.scale, along * TILE / view.scale, origin])
    tiles[3, 2] = 1
    to_pixels = (shot.matrix @ tiles)[[0, 1, 3]]
    if np.linalg.det(to_pixels) > -1e-6:  # the eye is level with the floor, or under it
        return

    right = view.rotation[0]
    fall = SLANT[0] * right + SLANT[1] * np.cross(up, right) - up
    flattening = np.eye(4)
    flattening[:3] += np.outer(fall, [*up, -level])
    shadow = shadow_of(marks, shot, flattening)
    # A floor that is lighter than the background shows shadow by fading; a darker one, by deepening.
    is_lighter = rgb(theme().floor).sum() > rgb(theme().background).sum()
    glow, shading = (0.3, -0.88) if is_lighter else (0.1, 2.2)
    shot.canvas.floor(np.linalg.inv(to_pixels), POOL, shadow, rgb(theme().floor), glow * strength, shading)
