"""`java.util.Random` for a whole grid at once."""

import numpy as np
from numpy.typing import NDArray

from gen.core.randomness import INCREMENT, MASK, MULTIPLIER, JavaRandom
from gen.kinds.life.problem import Soup

_BATCH = 2**16


def fill(soup: Soup) -> NDArray[np.bool_]:
    wanted, bound = soup.rows * soup.cols, soup.one_in
    # k steps of s -> a s + c are s -> a^k s + c (1 + a + ... + a^(k-1)). Overflow does no harm,
    # since only the low 48 bits count.
    powers = np.cumprod(np.full(min(wanted, _BATCH), MULTIPLIER, np.uint64))
    offsets = (np.cumsum(powers) - powers + np.uint64(1)) * np.uint64(INCREMENT)
    state = np.uint64(JavaRandom(soup.seed).state)
    batches: list[NDArray[np.bool_]] = []
    drawn = 0
    while drawn < wanted:
        states = (powers * state + offsets) & np.uint64(MASK)
        state, bits = states[-1], (states >> np.uint64(17)).astype(np.uint32)
        if bound & (bound - 1) == 0:
            batches.append(bits < 2**31 // bound)
        else:
            bits = bits[bits < 2**31 // bound * bound]  # Java draws again for the others
            batches.append(bits // bound * bound == bits)  # several times as fast as %
        drawn += len(batches[-1])
    return np.concatenate(batches)[:wanted].reshape(soup.rows, soup.cols)
