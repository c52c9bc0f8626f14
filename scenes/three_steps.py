"""One layer is three moves of the plane: a matrix, a shift and a squeeze."""

import numpy as np

from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, labels, over, props, show
from nettopo.film.cuts import TrialCut
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import Graph, matrix, reading
from nettopo.topology.boundary import best_straight_cut, straight_cut
from nettopo.topology.motion import network_steps


class ThreeSteps(Lesson):
    def construct(self) -> None:
        bent = self.load("curves_2", "separated")
        space, diagram = Scenery(bent.regions, reach=2.4), Diagram(bent.network)
        layer, steps = bent.network.dense(0), network_steps(bent.network)[0]
        letters = space.letters((0, -0.02), (0, -0.62))

        self.chapter("one_line")
        self.say("question", space.appear(letters))
        trial = TrialCut(space, degrees=-90, offset=0)
        score = reading(self, self.phrase("accuracy"), lambda: trial.accuracy, "percent")
        self.say("try", (trial.show(), show(score)), trial.move(-90, 0.35, 1.5), trial.move(-135, -0.2, 2.5), hold=0.1)
        angle, offset = best_straight_cut(*trial.fresh)
        best = straight_cut(angle, offset)
        self.say("best", trial.move(angle, offset, 2), hold=2.5, accuracy=best.accuracy(*trial.fresh))

        self.chapter("matrix")
        self.disclose(bent)
        line, square = space.boundary(best, reach=2.4), labels.unit_box(space, 2)
        self.say("move_plane", (hide(trial.tint, score), show(line)), show(diagram, square))
        tints = theme().classes[2], theme().classes[4]
        basis = [
            props.arrows(space, np.zeros((1, 2)), tip[None], tint, 0.07)
            for tip, tint in zip(np.eye(2), tints, strict=True)
        ]
        in_sight = np.concatenate([steps.matrix(space.subject, 1), layer.weight.T])
        weights, room = matrix(self, "W", layer.weight, tints=tints), space.aim(in_sight, seconds=1.5, fill=0.93)
        self.say("first", (room, hide(letters)), (show(basis, weights), diagram.light(0, "matrix")))
        self.say("stretch", space.follow(steps.matrix, 4.5, camera=False), hold=1.5)

        self.chapter("shift")
        offsets = matrix(self, "b", layer.bias[:, None])
        push = props.arrows(space, np.zeros((1, 2)), layer.bias[None], theme().accent, 0.07, carried=False)
        in_sight = np.concatenate([steps.shift(space.subject, 0), steps.shift(space.subject, 1), 1.2 * props.SQUARE])
        room = space.aim(in_sight, seconds=1, fill=0.96)
        ready = show(offsets, push), diagram.light(0, "shift")
        self.say("second", (hide(weights, basis), room), ready, space.follow(steps.shift, 2.5, camera=False), hold=0.8)
        self.say("still_wrong", hide(push), hold=2)

        self.chapter("bend")
        graph = Graph(lambda x: x)

        def bend_graph(t: float) -> None:
            graph.function = lambda x: (1 - t) * x + t * layer.activation(x)

        self.say("third", hide(offsets), (show(graph), diagram.light(0, "bend")), over(2, bend_graph))
        self.say("squeeze", (space.follow(steps.bend, 4.5, camera=False), space.aim(props.SQUARE, seconds=5.5)))
        tint = props.answers(space, bent.network.readout, cell=1)
        self.say(
            "separates", hide(line), (show(tint), space.recolour(), diagram.light(-1)), hold=2.5, accuracy=bent.accuracy
        )
        self.poster()

        self.chapter("back")
        curve = space.boundary(bent.network, reach=2.4)
        rewind = [
            space.follow(step.reversed(), seconds) for step, seconds in zip(steps[::-1], (2.5, 1, 2), strict=True)
        ]
        self.say("rewind", (show(curve), hide(tint, graph, square), diagram.light()), *rewind, hold=0.2)
        self.say("curved", (show(props.answers(space, bent.network), letters), hide(curve)), hold=2)
        self.say("moral", space.aim(fill=0.72, seconds=4))
        self.credit()
