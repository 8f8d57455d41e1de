"""Adam for the first and last layers, and Muon for the two between."""

import torch
from network import Network
from torch import Tensor

ROW_RATE, LAST_RATE, MATRIX_RATE = 4e-3, 3e-3, 1e-2
MOMENTUM, DECAY = 0.9, 0.02


def orthogonalised(matrix: Tensor) -> Tensor:
    """Brings the singular values near 1 by Newton-Schulz steps, with the coefficients of Keller Jordan's Muon.

    `torch.optim.Muon` does this in bfloat16, which most CPUs only emulate.
    """
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Optimiser:
    """Trains one network."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.velocities = {layer: torch.zeros_like(layer.weight) for layer in (network.second, network.third)}
        others = [network.second.bias, network.third.bias, *network.last.parameters()]
        groups = [{"params": [network.rows]}, {"params": others}]
        self.adam = torch.optim.AdamW(groups, betas=(MOMENTUM, 0.995), eps=1e-9, weight_decay=DECAY, fused=True)

    def step(self, loss: Tensor, pace: float) -> None:
        """Lowers the loss, at this share of the full learning rates."""
        self.network.zero_grad()
        torch.autograd.backward(loss)
        for group, rate in zip(self.adam.param_groups, (ROW_RATE, LAST_RATE), strict=True):
            group["lr"] = pace * rate
        self.adam.step()
        for layer, velocity in self.velocities.items():
            gradient = layer.weight.grad
            assert gradient is not None
            velocity.lerp_(gradient, 1 - MOMENTUM)
            update = orthogonalised(gradient.lerp(velocity, MOMENTUM))
            layer.weight.data.mul_(1 - pace * MATRIX_RATE * DECAY).sub_(update, alpha=pace * MATRIX_RATE)
        self.network.clip_rows()
