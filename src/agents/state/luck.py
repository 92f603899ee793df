"""Chance that looking cannot disturb: each draw is a hash of the seed and of what it is for."""

from __future__ import annotations

from hashlib import blake2b

#: What a planner draws: no number, but a request for the likeliest or middling result.
EXPECTED = -1.0


def draw(*key: object) -> float:
    """A number from 0 up to 1, the same for the same key on every machine."""
    return hashed("\0".join(map(str, key)))


def hashed(key: str) -> float:
    digest = blake2b(key.encode(errors="replace"), digest_size=8).digest()
    return (int.from_bytes(digest, "big") >> 11) / 2**53
