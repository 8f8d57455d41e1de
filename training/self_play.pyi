from typing import Protocol

POLICY_INPUTS: int
CRITIC_INPUTS: int
HEADER: bytes

class _Play(Protocol):
    stage: int
    sharpness: float
    depth: int
    depth_weight: float
    focus: float
    critic_learns: bool

def batch(weights: tuple[bytes, ...], play: _Play, decisions: int, seed: int) -> list[list[bytearray]]: ...
def check(weights: tuple[bytes, ...]) -> None: ...
def outputs(weights: tuple[bytes, ...], stage: int, inputs: list[list[int]]) -> list[list[float]]: ...
def hands(weights: tuple[bytes, ...], sharpness: float, decisions: int, seed: int) -> list[bytearray]: ...
def duel(first: tuple[bytes, ...], second: tuple[bytes, ...], deals: int, seed: int) -> tuple[float, float]: ...
