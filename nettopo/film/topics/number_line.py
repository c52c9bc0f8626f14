"""The paths that points leave as they go straight from one picture to the next."""

from nettopo.arrays import Array, Map
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import Tween, fade, over, show
from nettopo.topology.mesh import polylines
from nettopo.topology.motion import blend


class Trails:
    """Faint paths for some points and bold ones for others, under a ghost of the regions at the start."""

    def __init__(self, space: Scenery, faint: Array, bold: Array, start: Map, end: Map) -> None:
        self.space, self.start, self.end = space, start, end
        self.paths = [
            Curves(polylines([[x, 0], [x, 1]] for x in points[:, 0]), width, paint=colour, carried=False)
            for points, width, colour in ((faint, 0.016, theme().grid), (bold, 0.04, theme().ink))
        ]
        self.ghosts: list[Mark] = []
        for shape, label in zip(space.dataset.shapes, space.dataset.labels, strict=True):
            self.ghosts += props.region(space, shape, theme().classes[label])
        for ghost in self.ghosts:
            ghost.carried, ghost.pose = False, start
        space.marks[:0] = self.paths
        self.marks = [*self.paths, *self.ghosts]
        self.grow(0)

    def grow(self, t: float) -> None:
        def pose(u: Array) -> Array:
            start, end = self.start(u[:, :1]), self.end(u[:, :1])
            return start + t * u[:, 1:] * (end - start)

        for path in self.paths:
            path.pose = pose

    def follow(self, seconds: float) -> list[Tween]:
        move = self.space.follow(blend(self.start, self.end), seconds, camera=False)
        return [move, over(seconds, self.grow), show(self.paths, seconds=0.2), fade(self.ghosts, 0.55, 0.2)]
