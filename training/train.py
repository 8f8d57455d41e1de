"""Trains the networks by self-play. `training/run` builds what it needs and calls it."""

import argparse
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import self_play
import torch
import weights
from losses import critic_loss, policy_loss, reader_loss
from network import Network, Samples
from optimiser import Optimiser
from torch import Tensor
from weights import STAGES, Networks

WARM_UP_STEPS = 40
CHECKPOINT_SECONDS = 120
# Whatever the entropy bonus, the players choose as sharply as this one would make them.
PLAYING_TEMPERATURE = 0.03
# The reader learns from loose players and sharp ones.
READ_SHARPNESS = (1.0, 5.0)


@dataclass
class Play:
    """How a batch is played. `SelfPlay` in the engine explains each field."""

    stage: int
    sharpness: float
    depth: int
    depth_weight: float
    focus: float
    critic_learns: bool


@dataclass
class Progress:
    seconds: float = 0.0
    steps: int = 0


def policy_losses(networks: Networks, options: argparse.Namespace, done: float, seed: int) -> dict[Network, Tensor]:
    """The losses of one stage's policy in a fresh batch, and now and then the critic's."""
    lot = random.Random(seed)
    [stage] = lot.choices(range(len(STAGES)), options.stages)
    hot, cold = options.temperature
    temperature = hot * (cold / hot) ** (done**0.5)
    sharpness = max(1.0, temperature / PLAYING_TEMPERATURE) if options.start_from else 1.0
    critic_learns = lot.random() < options.critic_share
    play = Play(stage, sharpness, options.depth, options.depth_weight, options.focus, critic_learns)
    for_policy, for_critic = self_play.batch(networks.exported, play, options.batch, seed)
    policy, decisions = networks.policies[stage], Samples.from_buffers(for_policy)
    side_weight = options.side_weight * (1 - done) ** 2
    losses = {policy: policy_loss(policy(decisions), decisions.targets, temperature, side_weight)}
    if critic_learns:
        states = Samples.from_buffers(for_critic)
        losses[networks.critic] = critic_loss(networks.critic(states), states.targets)
    return losses


def reader_losses(networks: Networks, options: argparse.Namespace, _done: float, seed: int) -> dict[Network, Tensor]:
    sharpness = random.Random(seed).uniform(*READ_SHARPNESS)
    hands = Samples.from_buffers(self_play.hands(networks.exported, sharpness, options.batch, seed))
    return {networks.reader: reader_loss(networks.reader(hands), hands.targets)}


def save(folder: Path, networks: Networks, progress: Progress) -> None:
    weights.write(folder, networks.exported)
    unfinished = folder / "checkpoint.tmp"
    torch.save({"networks": [network.state_dict() for network in networks.all()], **vars(progress)}, unfinished)
    unfinished.replace(folder / "checkpoint.pt")


def resume(folder: Path, networks: Networks) -> Progress:
    if not (folder / "checkpoint.pt").exists():
        return Progress()
    weights.read(folder)
    checkpoint = torch.load(folder / "checkpoint.pt")
    for network, state in zip(networks.all(), checkpoint.pop("networks"), strict=True):
        network.load_state_dict(state)
    networks.refresh(*networks.all())
    return Progress(**checkpoint)


def train(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    networks = Networks(weights.read(options.start_from) if options.start_from else None, options.shared)
    start = networks.exported
    progress, budget = resume(options.out, networks), 60 * options.minutes * options.scale
    if progress.seconds >= budget:
        print(f"{options.out} has had its {budget / 60:g} minutes: nothing was trained")
        return
    optimisers = {network: Optimiser(network) for network in networks.all()}
    steps_of = dict.fromkeys(optimisers, 0)
    clock, saved = time.process_time() - progress.seconds, progress.seconds
    while progress.seconds < budget:
        done, seed = progress.seconds / budget, options.seed << 32 | progress.steps
        losses = (reader_losses if options.reader else policy_losses)(networks, options, done, seed)
        for network, loss in losses.items():
            steps_of[network] += 1
            optimisers[network].step(loss, options.pace * min(1.0, steps_of[network] / WARM_UP_STEPS) * (1.01 - done))
        networks.refresh(*losses)
        progress = Progress(time.process_time() - clock, progress.steps + 1)
        if progress.seconds >= min(saved + CHECKPOINT_SECONDS, budget):
            save(options.out, networks, progress)
            saved = progress.seconds
            print(f"{saved / 60:5.1f} min, {progress.steps * options.batch / 1e6:.2f} million decisions", flush=True)
    gain, margin = self_play.duel(networks.exported, start, max(4, int(options.duel * options.scale)), options.seed)
    print(f"expert gains {gain:+.3f} ± {margin:.3f} game points a deal against the weights that it started with")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("out", type=Path, help="the folder for weights and checkpoints; a run in it is resumed")
    add("--minutes", type=float, default=75, help="CPU minutes in all")
    add("--scale", type=float, default=1.0, help="multiplies the minutes and the closing match")
    add("--seed", type=int, default=1, help="fixes the first weights and the deals")
    add("--start-from", type=Path, help="a folder of weights to start from, such as engine/weights")
    add("--shared", action="store_true", help="train one policy for all stages")
    add("--reader", action="store_true", help="train the reader, and nothing else")
    add("--stages", type=float, nargs=4, default=(2, 1, 1, 2), metavar=STAGES, help="each stage's share of the steps")
    add("--batch", type=int, default=2048, help="the decisions of one step")
    add("--pace", type=float, default=1.0, help="scales the learning rates")
    add("--temperature", type=float, nargs=2, default=(0.15, 0.02), help="first and last entropy bonus")
    add("--side-weight", type=float, default=0.03, help="the first weight of the policy's second head")
    add("--critic-share", type=float, default=1.0, help="the share of steps in which the critic learns too")
    add("--depth", type=int, default=0, help="decisions played on after each action")
    add("--depth-weight", type=float, default=0.0, help="the share of an action's value that comes from playing on")
    add("--focus", type=float, default=0.0, help="actions less likely than this are seldom valued")
    add("--duel", type=int, default=100_000, help="the deals of the closing match against the first weights")
    try:
        train(parser.parse_args())
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
