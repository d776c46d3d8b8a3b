"""A grid at 64 cells a word, cut into 64 bands of rows: each band is one bit of every word.

A cell's neighbours are then the same bit of the words around its own, and need no shifting.
"""

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]
Words = NDArray[np.uint64]

_BIT_VALUES = (1 << np.arange(8)).astype(np.uint8)[:, None]


def blank(rows: int, cols: int) -> Bits:
    """With rows added below, to make up whole bands."""
    return np.zeros((rows + -rows % 64, cols), np.bool_)


def pack(grid: Bits) -> Words:
    bits = grid.view(np.uint8).reshape(8, 8, -1)
    octets = np.bitwise_or.reduce(bits * _BIT_VALUES, axis=1)
    words: Words = np.stack(octets, axis=1).view("<u8").astype(np.uint64, copy=False)
    return words.reshape(-1, grid.shape[1])


def unpack(words: Words) -> Bits:
    octets = np.ascontiguousarray(words, "<u8").view(np.uint8).reshape(-1, 8).T.copy()
    bits: Bits = (octets[:, None] & _BIT_VALUES) != 0
    return bits.reshape(-1, words.shape[1])
