"""The networks in floating point, and their export to the engine's integers."""

from typing import Any, BinaryIO, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

# These mirror engine/src/ai/network.
WIDE, NARROW, BLOCK = 384, 128, 32
ROW_UNIT, ACTIVATION_UNIT, SCALE_UNIT = 128, 64, 1 << 16
ROW_OFFSET = 128
MOST_ACTIVATION = 127 / ACTIVATION_UNIT


class Samples(NamedTuple):
    """The inputs that are on in each sample, the samples in which each input is on, and the targets."""

    inputs: Tensor
    sample_starts: Tensor
    samples: Tensor
    input_starts: Tensor
    targets: Tensor

    @classmethod
    def from_buffers(cls, buffers: list[bytearray]) -> "Samples":
        inputs, sample_starts, samples, input_starts = (torch.frombuffer(b, dtype=torch.int32) for b in buffers[:4])
        targets = torch.frombuffer(buffers[4], dtype=torch.float32).view(len(sample_starts), -1)
        return cls(inputs, sample_starts, samples, input_starts, targets)


class AddRows(torch.autograd.Function):
    """An embedding bag whose gradient is one too, which on a CPU is far faster than PyTorch's own."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, batch: Samples) -> Tensor:
        ctx.batch = batch
        return functional.embedding_bag(batch.inputs, rows.detach(), batch.sample_starts, mode="sum")

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return functional.embedding_bag(ctx.batch.samples, gradients[0], ctx.batch.input_starts, mode="sum"), None


class Network(nn.Module):
    """Sparse inputs, then three clipped layers. Outputs past the first block only help training."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rows = nn.Parameter(0.04 * torch.randn(inputs, WIDE))
        self.second = nn.Linear(WIDE, NARROW)
        self.third = nn.Linear(NARROW, NARROW)
        self.last = nn.Linear(NARROW, outputs)
        for layer in (self.second, self.third):
            nn.init.kaiming_normal_(layer.weight)
        nn.init.zeros_(self.last.weight)

    def forward(self, batch: Samples) -> Tensor:
        values: Tensor = AddRows.apply(self.rows, batch)  # type: ignore[no-untyped-call, unused-ignore]
        for layer in (self.second, self.third, self.last):
            values = layer(functional.hardtanh(values, 0.0, MOST_ACTIVATION))
        return values

    def clip_rows(self) -> None:
        """Keeps the first layer within what a byte can hold."""
        self.rows.data.clamp_(-127 / ROW_UNIT, 127 / ROW_UNIT)

    def export(self) -> bytes:
        parts = [(self.rows.data * ROW_UNIT + ROW_OFFSET).round_().to(torch.uint8)]
        for layer, outputs in self.exported_layers():
            weight, bias = layer.weight.data[:outputs], layer.bias.data[:outputs]
            scales = (weight.abs().amax(1) * (SCALE_UNIT / 127)).ceil().clamp(min=1)
            steps = scales / SCALE_UNIT
            tiles = (weight / steps[:, None]).round().view(outputs // BLOCK, BLOCK, -1, 4).transpose(1, 2)
            parts += [tiles.to(torch.int8), (bias * ACTIVATION_UNIT / steps).round().int(), scales.int()]
        return b"".join(part.contiguous().numpy().tobytes() for part in parts)

    def load(self, stream: BinaryIO) -> None:
        """The inverse of `export`, up to its rounding."""

        def read(count: int, kind: torch.dtype) -> Tensor:
            return torch.frombuffer(bytearray(stream.read(count * kind.itemsize)), dtype=kind).float()

        self.rows.data = (read(self.rows.numel(), torch.uint8).view_as(self.rows) - ROW_OFFSET) / ROW_UNIT
        for layer, outputs in self.exported_layers():
            tiles = read(outputs * layer.in_features, torch.int8).view(outputs // BLOCK, -1, BLOCK, 4)
            bias, steps = read(outputs, torch.int32), read(outputs, torch.int32) / SCALE_UNIT
            layer.weight.data[:outputs] = tiles.transpose(1, 2).reshape(outputs, -1) * steps[:, None]
            layer.bias.data[:outputs] = bias * steps / ACTIVATION_UNIT

    def exported_layers(self) -> list[tuple[nn.Linear, int]]:
        """The dense layers, each with the number of its outputs that the engine uses."""
        return [(self.second, NARROW), (self.third, NARROW), (self.last, BLOCK)]
