"""A policy for each stage of a deal, the critic and the reader, and their files."""

import io
from pathlib import Path

import self_play
from network import BLOCK, Network

STAGES = ("early", "middle", "late", "closed")
NAMES = ("policy", "critic", "reader")

# The content of the file with each of those names.
Exported = tuple[bytes, ...]


def read(folder: Path) -> Exported:
    """The files of a folder. Raises `ValueError` if they are not for the engine's inputs."""
    exported = tuple((folder / f"{name}.bin").read_bytes() for name in NAMES)
    self_play.check(exported)
    return exported


def write(folder: Path, exported: Exported) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in zip(NAMES, exported, strict=True):
        (folder / f"{name}.bin").write_bytes(content)


class Networks:
    """All networks, in floating point. If they are `shared`, one policy serves every stage."""

    def __init__(self, start: Exported | None = None, shared: bool = False) -> None:
        self.policies = [Network(self_play.POLICY_INPUTS, 2 * BLOCK) for _ in STAGES]
        self.critic = Network(self_play.CRITIC_INPUTS, BLOCK)
        self.reader = Network(self_play.POLICY_INPUTS, BLOCK)
        for networks, content in zip(self.by_file(), start or (), strict=False):
            stream = io.BytesIO(content.removeprefix(self_play.HEADER))
            for network in networks:
                network.load(stream)
        if shared:
            self.policies = self.policies[:1] * len(STAGES)
        self.parts: dict[Network, bytes] = {}
        self.refresh(*self.all())

    def by_file(self) -> list[list[Network]]:
        return [self.policies, [self.critic], [self.reader]]

    def all(self) -> list[Network]:
        return [network for networks in self.by_file() for network in networks]

    def refresh(self, *changed: Network) -> None:
        """Brings `exported` up to date."""
        self.parts |= {network: network.export() for network in set(changed)}
        self.exported: Exported = tuple(
            b"".join([self_play.HEADER, *(self.parts[network] for network in networks)]) for networks in self.by_file()
        )
