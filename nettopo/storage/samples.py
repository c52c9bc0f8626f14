"""Where some rows stand in each layer of a model: all that can be known of one that is not a chain of dense layers."""

from dataclasses import dataclass

from nettopo.arrays import Array

INPUT = ""  # the name of the layer that holds the rows as they were given
MOST_LAYERS = 8  # beside the input, unless the user names more
ROWS_IN_TRAINING = 200


@dataclass(frozen=True, eq=False)
class Samples:
    names: tuple[str, ...]
    widths: tuple[int, ...]  # of the layers themselves, which may be pooled here
    layers: tuple[Array, ...]  # each (rows, features), at the end of training
    training: Array  # (checkpoints, the first few rows, features), of the last layer
    labels: Array
    answers: Array  # the model's own; −1 for a class that no row has
    held_out: Array
