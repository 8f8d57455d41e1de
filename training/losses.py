"""What each network learns to make small."""

import torch
from network import BLOCK
from torch import Tensor

ACTIONS = 30
SUITS, RANKS = 4, 5
MARRIAGE, TEN_AND_ACE = 0b00110, 0b11000

# The ways to hold cards of one suit, and the cards of each.
HOLDINGS = torch.arange(1 << RANKS)
CARDS = HOLDINGS >> torch.arange(RANKS)[:, None] & 1
PAIRS = torch.stack([HOLDINGS & pair == pair for pair in (MARRIAGE, TEN_AND_ACE)])
# For each of the reader's outputs for a suit, the holdings that it counts for. The engine's `Reading` has the same.
TRAITS = torch.cat([CARDS, PAIRS, (HOLDINGS == 0)[None]]).float()
SIZES = CARDS.sum(0)
EACH_SIZE = torch.arange(RANKS + 1)
OF_SIZE = (SIZES[:, None] == EACH_SIZE).double()
# For each pair of sizes, their sum, if a hand can be that large.
SUMS = ((EACH_SIZE[:, None] + EACH_SIZE).view(-1, 1) == EACH_SIZE).double()


def policy_loss(outputs: Tensor, targets: Tensor, temperature: float, side_weight: float) -> Tensor:
    """Minus the policy's expected game points and entropy bonus.

    A second head predicts each action's advantage, which teaches the layers below faster at first.
    """
    values, counts = targets[:, :ACTIONS], targets[:, ACTIONS]
    unvalued = values.isnan()
    log_chances = outputs[:, :ACTIONS].masked_fill(unvalued, -30.0).log_softmax(1)
    chances = log_chances.exp()
    values = values.nan_to_num()
    advantages = (values - (chances.detach() * values).sum(1, keepdim=True)).masked_fill_(unvalued, 0.0)
    entropy = -(chances * log_chances).sum(1)
    misses = (outputs[:, BLOCK : BLOCK + ACTIONS] - advantages).masked_fill(unvalued, 0.0)
    losses = -(chances * advantages).sum(1) - temperature * entropy + side_weight * misses.square().sum(1)
    return (counts * losses).mean()


def critic_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    return -(outputs[:, : targets.shape[1]].log_softmax(1) * targets).sum(1).mean()


def reader_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Minus the mean logarithm of the real hand's chance, among all hands of its size that fit the view."""
    held, known, possible = (targets.long()[..., None] >> RANKS * torch.arange(SUITS) & (1 << RANKS) - 1).unbind(1)
    logs = outputs.view(len(outputs), SUITS, -1) @ TRAITS
    unfit = (HOLDINGS & known[..., None] != known[..., None]) | (HOLDINGS & ~possible[..., None] != 0)
    totals, *others = (logs.masked_fill(unfit, -torch.inf).double().exp() @ OF_SIZE).unbind(1)
    for by_size in others:
        totals = (totals[:, :, None] * by_size[:, None, :]).flatten(1) @ SUMS
    total = totals.gather(1, SIZES[held].sum(1, keepdim=True))
    return total.log().mean().float() - logs.gather(2, held[..., None]).sum(1).mean()
