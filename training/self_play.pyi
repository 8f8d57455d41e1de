POLICY_INPUTS: int
CRITIC_INPUTS: int

def batch(
    learner: tuple[bytes, bytes], opponent: tuple[bytes, bytes] | None, deals: int, seed: int
) -> list[list[bytearray]]: ...
def duel(first: tuple[bytes, bytes], second: tuple[bytes, bytes], deals: int, seed: int) -> tuple[float, float]: ...
