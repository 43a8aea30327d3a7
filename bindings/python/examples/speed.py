"""Measures the batches on midgame boards, on one thread and on every core."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from fit import random_boards

from outflank import batch

REPEATS = 3


def seconds(work: Callable[..., object], threads: int | None) -> float:
    start = time.perf_counter()
    work(threads=threads)
    return time.perf_counter() - start


def measure(name: str, count: int, work: Callable[..., object]) -> None:
    """Prints the best speeds of a few runs, which alternate between one thread and every core."""
    runs = [(seconds(work, 1), seconds(work, None)) for _ in range(REPEATS)]
    one, every = count / np.min(runs, axis=0)
    print(f"{name:14} {one:13,.0f} {every:13,.0f} {every / one:6.2f}")


def main() -> None:
    boards = random_boards(np.random.default_rng(1))
    midgame = boards[len(boards) * 2 // 5 : len(boards) * 4 // 5]
    many = np.resize(midgame, (10_000_000, 2))
    print("boards a second   one thread    every core  ratio")
    measure("legal", len(many), partial(batch.legal, many))
    measure("play", len(many), partial(batch.play, many, batch.legal(many).argmax(axis=1)))
    for depth, count in ((1, 500_000), (4, 10_000)):
        measure(f"label, depth {depth}", count, partial(batch.label, many[:count], depth))


if __name__ == "__main__":
    main()
