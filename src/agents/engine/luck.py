"""Chance that looking cannot disturb: each draw is a hash of the seed and of what it is for."""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b


def draw(*key: object) -> float:
    """A number from 0 up to 1, the same for the same key on every machine."""
    digest = blake2b("\0".join(map(str, key)).encode(errors="replace"), digest_size=8).digest()
    return (int.from_bytes(digest, "big") >> 11) / 2**53


def variant(key: tuple[object, ...], count: int, telling: int) -> int:
    """Which of ``count`` wordings to use: each in turn, shuffled, and none twice running."""
    if count <= 2:
        return (telling + int(draw(*key) * count)) % count
    deal, position = divmod(telling, count)
    order = _shuffled(key, count, deal)
    if deal and position < 2 and order[0] == _shuffled(key, count, deal - 1)[-1]:
        position = 1 - position
    return order[position]


@lru_cache(maxsize=4096)
def _shuffled(key: tuple[object, ...], count: int, deal: int) -> list[int]:
    return sorted(range(count), key=lambda index: draw(*key, deal, index))
