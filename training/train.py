"""Trains the policy and the critic by self-play. `training/run` builds what it needs and calls it."""

import argparse
import time
from pathlib import Path

import self_play
import torch
from network import BLOCK, Network, Samples
from optimiser import Optimiser
from torch import Tensor

ACTIONS = 30
NAMES = ("policy", "critic")
STEPS_AN_EXPORT = 2
CHECKPOINT_SECONDS = 120

Exported = tuple[bytes, bytes]


def policy_loss(outputs: Tensor, values: Tensor, temperature: float, side_weight: float) -> tuple[Tensor, Tensor]:
    """Minus the policy's expected game points and entropy bonus; and that entropy.

    A second head predicts each action's advantage, which teaches the layers below faster at first.
    """
    illegal = values.isnan()
    log_odds = outputs[:, :ACTIONS].masked_fill(illegal, -30.0).log_softmax(1)
    odds = log_odds.exp()
    values = values.nan_to_num()
    advantages = (values - (odds.detach() * values).sum(1, keepdim=True)).masked_fill_(illegal, 0.0)
    entropy = -(odds * log_odds).sum(1).mean()
    misses = (outputs[:, BLOCK : BLOCK + ACTIONS] - advantages).masked_fill(illegal, 0.0)
    loss = -(odds * advantages).sum(1).mean() - temperature * entropy + side_weight * misses.square().sum(1).mean()
    return loss, entropy.detach()


def critic_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    return -(outputs[:, : targets.shape[1]].log_softmax(1) * targets).sum(1).mean()


def read_weights(folder: Path) -> Exported:
    return (folder / "policy.bin").read_bytes(), (folder / "critic.bin").read_bytes()


def save(folder: Path, networks: list[Network], exported: Exported, seconds: float, steps: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, weights in zip(NAMES, exported, strict=True):
        (folder / f"{name}.bin").write_bytes(weights)
    unfinished = folder / "checkpoint.tmp"
    torch.save({"networks": [net.state_dict() for net in networks], "seconds": seconds, "steps": steps}, unfinished)
    unfinished.replace(folder / "checkpoint.pt")


def train(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    networks = policy, critic = [Network(self_play.POLICY_INPUTS, 2 * BLOCK), Network(self_play.CRITIC_INPUTS, BLOCK)]
    seconds, steps = 0.0, 0
    if (options.out / "checkpoint.pt").exists():
        checkpoint = torch.load(options.out / "checkpoint.pt")
        for network, state in zip(networks, checkpoint["networks"], strict=True):
            network.load_state_dict(state)
        seconds, steps = checkpoint["seconds"], checkpoint["steps"]
    elif options.start_from:
        for network, weights in zip(networks, read_weights(options.start_from), strict=True):
            network.load(weights)
    policy_optimiser, critic_optimiser = Optimiser(policy), Optimiser(critic)
    opponent = read_weights(options.against) if options.against else None
    previous = exported = policy.export(), critic.export()
    start, saved, first_step = time.process_time() - seconds, seconds, steps
    progress = seconds / (60 * options.minutes)
    while progress < 1:
        pace = options.pace * min(1.0, (steps - first_step + 1) / 100) * (1.01 - progress)
        hot, cold = options.temperature
        temperature = hot * (cold / hot) ** (progress**0.5)
        buffers = self_play.batch(exported, opponent, options.batch, options.seed << 32 | steps)
        decisions, states = map(Samples.from_buffers, buffers)
        side_weight = 0.0 if options.start_from else 0.03 * (1 - progress) ** 2
        loss, entropy = policy_loss(policy(decisions), decisions.targets, temperature, side_weight)
        policy_optimiser.step(loss, pace)
        surprise = critic_loss(critic(states), states.targets)
        critic_optimiser.step(surprise, pace)
        steps, seconds = steps + 1, time.process_time() - start
        progress = seconds / (60 * options.minutes)
        if steps % STEPS_AN_EXPORT == 0 or progress >= 1:
            exported = policy.export(), critic.export()
        if seconds > saved + CHECKPOINT_SECONDS or progress >= 1:
            save(options.out, networks, exported, seconds, steps)
            gain, margin = self_play.duel(exported, opponent or previous, 20_000, steps)
            print(
                f"{seconds / 60:5.1f} min, {steps * options.batch / 1e6:5.2f}M deals: entropy {entropy:.2f}, "
                f"critic loss {surprise.item():.3f}, {gain:+.3f} ± {margin:.3f} against the "
                + ("opponent" if opponent else "last checkpoint"),
                flush=True,
            )
            previous, saved = exported, seconds


def report_exploitability(best_response: Exported, seed: int) -> None:
    for name, policy, deals in (("the best response", best_response, 40_000), ("the knowing search", None, 2_000)):
        gain, margin = self_play.against_expert(policy, deals, seed)
        print(f"{name} gains {gain:+.3f} ± {margin:.3f} against expert, over {deals} deals", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("out", type=Path, help="the folder for weights and checkpoints; a run in it is resumed")
    parser.add_argument("--minutes", type=float, default=75, help="CPU minutes in all")
    parser.add_argument("--seed", type=int, default=1, help="fixes the first weights and the deals")
    parser.add_argument("--batch", type=int, default=256, help="the deals of one step")
    parser.add_argument("--pace", type=float, default=1.0, help="scales the learning rates")
    parser.add_argument("--temperature", type=float, nargs=2, default=(0.15, 0.02), help="first and last entropy bonus")
    parser.add_argument("--start-from", type=Path, help="a folder of weights to start from, such as engine/weights")
    parser.add_argument("--against", type=Path, help="train a best response to these weights, and test expert with it")
    options = parser.parse_args()
    train(options)
    if options.against:
        report_exploitability(read_weights(options.out), options.seed)


if __name__ == "__main__":
    main()
