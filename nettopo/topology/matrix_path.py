"""A path of matrices from the identity to W that is singular only where W forces it to be."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import schur

from nettopo.arrays import Array


def rotation_path(rotation: Array) -> Callable[[float], Array]:
    """t -> exp(t log R), through the real Schur form, because logm of a half turn is complex."""
    blocks, basis = schur(rotation, output="real")
    turning = [i for i in range(len(blocks) - 1) if blocks[i + 1, i] != 0]
    planes = [(i, i + 1, np.arctan2(blocks[i + 1, i], blocks[i, i])) for i in turning]
    mirrored = [i for i in range(len(blocks)) if blocks[i, i] < 0 and not {i, i - 1} & set(turning)]
    planes += [(i, j, np.pi) for i, j in zip(mirrored[::2], mirrored[1::2], strict=True)]

    def at(t: float) -> Array:
        turn = np.eye(len(blocks))
        for i, j, angle in planes:
            turn[i, i] = turn[j, j] = np.cos(t * angle)
            turn[j, i] = np.sin(t * angle)
            turn[i, j] = -turn[j, i]
        return basis @ turn @ basis.T

    return at


def matrix_path(weight: Array) -> Callable[[float], Array]:
    """With W = RS, turn by a share t of R and stretch by Sᵗ.

    The matrices have W's columns and as many rows as the motion needs. No path inside its own space
    reaches a mirror image, so a square W with det < 0 turns over through one more dimension.
    """
    outputs, inputs = weight.shape
    mirrors = outputs == inputs == np.linalg.matrix_rank(weight) and np.linalg.slogdet(weight).sign < 0
    size = max(outputs, inputs) + int(mirrors)
    square = np.zeros((size, size))
    square[:outputs, :inputs] = weight
    left, stretches, right = np.linalg.svd(square)
    rank = int(np.linalg.matrix_rank(weight))
    if rank < size:
        # W leaves these directions free: turn them as little as a rotation allows.
        u, _, vh = np.linalg.svd(left[:, rank:].T @ right[rank:].T)
        left[:, rank:], right[rank:] = left[:, rank:] @ u, vh @ right[rank:]
        left[:, -1] *= np.linalg.slogdet(left @ right).sign
    turn = rotation_path(left @ right)

    def at(t: float) -> Array:
        # Lost directions shrink linearly, so the collapse comes only at the very end.
        scales = np.where(np.arange(size) < rank, stretches**t, 1 - t)
        return (turn(t) @ (right.T * scales) @ right)[:, :inputs]

    return at
