from typing import Protocol

POLICY_INPUTS: int
CRITIC_INPUTS: int
HEADER: bytes

class _Play(Protocol):
    stage: int
    sharpness: float
    depth: int
    depth_weight: float

def batch(weights: tuple[bytes, bytes], play: _Play, decisions: int, seed: int) -> list[list[bytearray]]: ...
def check(weights: tuple[bytes, bytes]) -> None: ...
def outputs(weights: tuple[bytes, bytes], stage: int, policy: list[int], critic: list[int]) -> list[list[float]]: ...
def duel(first: tuple[bytes, bytes], second: tuple[bytes, bytes], deals: int, seed: int) -> tuple[float, float]: ...
