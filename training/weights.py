"""A policy and a critic for each stage of a deal, and their files."""

import functools
import io
from pathlib import Path

import self_play
from network import BLOCK, Network

STAGES = ("early", "late", "closed")
NAMES = ("policy", "critic")

Exported = tuple[bytes, bytes]


def read(folder: Path) -> Exported:
    """The files of a folder. Raises `ValueError` if they are not for the engine's inputs."""
    exported = (folder / "policy.bin").read_bytes(), (folder / "critic.bin").read_bytes()
    self_play.check(exported)
    return exported


def write(folder: Path, exported: Exported) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in zip(NAMES, exported, strict=True):
        (folder / f"{name}.bin").write_bytes(content)


class Networks:
    """All networks, in floating point. If they are `shared`, one policy and one critic serve every stage."""

    def __init__(self, start: Exported | None = None, shared: bool = False) -> None:
        self.policies = [Network(self_play.POLICY_INPUTS, 2 * BLOCK) for _ in STAGES]
        self.critics = [Network(self_play.CRITIC_INPUTS, BLOCK) for _ in STAGES]
        for networks, content in zip((self.policies, self.critics), start or (), strict=False):
            stream = io.BytesIO(content.removeprefix(self_play.HEADER))
            for network in networks:
                network.load(stream)
        if shared:
            self.policies, self.critics = self.policies[:1] * len(STAGES), self.critics[:1] * len(STAGES)
        self.parts = [(b"", b"")] * len(STAGES)
        self.refresh(*self.policies)

    def all(self) -> list[Network]:
        return self.policies + self.critics

    def refresh(self, *changed: Network) -> None:
        """Brings `exported` up to date for the stages of these policies."""
        export = functools.cache(Network.export)
        for stage, (network, judge) in enumerate(zip(self.policies, self.critics, strict=True)):
            if network in changed:
                self.parts[stage] = export(network), export(judge)
        policy, critic = (b"".join((self_play.HEADER, *parts)) for parts in zip(*self.parts, strict=True))
        self.exported: Exported = policy, critic
