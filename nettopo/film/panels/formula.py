"""A layer's formula, which says which of its three steps the picture shows."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup, VMobject

from nettopo.film.layout import FORMULA, Box
from nettopo.film.panels.lines import card, strokes, tint
from nettopo.film.tween import Tween, flatten, together
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.activations import SYMBOLS
from nettopo.theme import theme

STEPS = ("matrix", "shift", "bend")
# Typst gives back one path for each fill, so these fills only tell the formula's parts apart.
PART_FILLS = dict(zip(STEPS, ("#000001", "#000002", "#000003"), strict=True))
NAME_HEIGHT = 0.6


class Formula(VGroup):
    """activation(Wx + b), of which one step can be lit. `names` are what the three steps do."""

    def __init__(self, activation: str, box: Box = FORMULA, size: float = 0.66, names: Sequence[Phrase] = ()) -> None:
        def part(step: str, source: str) -> str:
            return f'#text(rgb("{PART_FILLS[step]}"), ${source}$)'

        function = part("bend", f'upright("{SYMBOLS.get(activation, activation)}")')
        markup = f"#box[${function}#h(0.04em, weak: true);({part('matrix', 'W')} x + {part('shift', 'b')})$]"
        self.words = Words(Phrase(f"{activation}(Wx + b)", markup), box.inset(0.1), size, halo=False)
        self.words.set_fill(theme().ink)
        self.names = {step: self.name_under(step, name, box) for step, name in zip(STEPS, names, strict=False)}
        backing = card(box._replace(bottom=box.bottom - NAME_HEIGHT * bool(names)))
        super().__init__(backing, self.words, *flatten(self.names.values()))

    def name_under(self, step: str, name: Phrase, box: Box) -> tuple[VMobject, Words]:
        symbol, level = Box.around(self.words.by_fill[PART_FILLS[step]].points), box.bottom + 0.1
        rule = strokes([np.array([[symbol.left - 0.04, level, 0], [symbol.right + 0.04, level, 0]])], theme().ink, 5)
        words = Words(name, np.array([symbol.at(0.5, 0)[0], level - NAME_HEIGHT / 2, 0]), halo=False)
        words.shift(np.array([min(box.right - words.get_right()[0], 0), 0, 0]))
        return rule.set_stroke(opacity=0), words.set_fill(opacity=0)

    def light(self, step: str | None = None) -> Tween:
        ink, changes = theme().ink, []
        for fill, part in self.words.by_fill.items():
            changes.append(tint(part.fill_rgbas, ink if step is None or fill == PART_FILLS[step] else theme().faint))
        for named, (rule, words) in self.names.items():
            opacity = float(named == step)
            changes.append(tint(rule.stroke_rgbas, ink, opacity))
            changes += [tint(part.fill_rgbas, ink, opacity) for part in words.by_fill.values()]
        return together(changes)
