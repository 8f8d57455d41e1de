"""Random deals a second on one core: the batched environment and `Deal`, beside the `schnapsen` package.

    pip install '.[numpy,schnapsen]' && python examples/benchmark.py

Nobody closes, since `schnapsen` cannot and a close shortens a deal. The rounds take turns, so that
a busy machine slows all alike, and each figure is the median over the rounds, in CPU time.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from schnapsen.bots import RandBot
from schnapsen.game import SchnapsenGamePlayEngine

import schnapps

BATCH_SIZE = 4096
CLOSE = schnapps.Action("close")

# Plays a little, and returns the number of deals that it finished.
Workload = Callable[[], int]
Masks = NDArray[np.bool_]
Chooser = Callable[[Masks, np.random.Generator], NDArray[np.intp]]


def schnapsen_deals() -> Workload:
    rng = random.Random(0)
    engine, first, second = SchnapsenGamePlayEngine(), RandBot(rng), RandBot(rng)

    def play() -> int:
        engine.play_game(first, second, rng)
        return 1

    return play


def plain_deals() -> Workload:
    rng, seeds = random.Random(0), itertools.count()

    def play() -> int:
        deal = schnapps.Deal(next(seeds))
        while actions := deal.legal_actions:
            if actions[-1] is CLOSE:
                actions.pop()
            deal.play(rng.choice(actions))
        return 1

    return play


def one_draw_a_deal(masks: Masks, rng: np.random.Generator) -> NDArray[np.intp]:
    legal, width = np.flatnonzero(masks), masks.shape[1]
    counts = np.bincount(legal // width)
    return np.asarray(legal[counts.cumsum() - 1 - (rng.random(len(counts)) * counts).astype(np.intp)] % width)


def one_draw_an_action(masks: Masks, rng: np.random.Generator) -> NDArray[np.intp]:
    return np.asarray(((rng.random(masks.shape, np.float32) + 1) * masks).argmax(axis=1))


def batched_deals(*, observations: bool = False, choose: Chooser | None = None) -> Workload:
    env = schnapps.BatchEnv(BATCH_SIZE, seed=0, observations=observations)
    rng, step = np.random.default_rng(0), env.reset()

    def play() -> int:
        nonlocal step
        if choose:
            step.masks[:, CLOSE.index] = False
            step = env.step(choose(step.masks, rng))
        else:
            step = env.step(env.choose("random"))
        return int(np.count_nonzero(step.dones))

    for _ in range(100):  # Until the deals no longer end together.
        play()
    return play


def rate(workload: Workload, seconds: float) -> float:
    deals, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        deals += sum(workload() for _ in range(20))
    return deals / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each workload in each round")
    args = parser.parse_args()
    workloads = {
        "schnapsen": schnapsen_deals(),
        "Deal in a Python loop": plain_deals(),
        "BatchEnv, masks": batched_deals(),
        "BatchEnv, masks and observations": batched_deals(observations=True),
        "BatchEnv, masks, NumPy draws for each deal": batched_deals(choose=one_draw_a_deal),
        "BatchEnv, masks, NumPy draws for each action": batched_deals(choose=one_draw_an_action),
    }
    rounds = [{name: rate(play, args.seconds) for name, play in workloads.items()} for _ in range(args.rounds)]
    print("| Random play | Deals a second | Times `schnapsen` | Range over the rounds |\n|---|--:|--:|--:|")
    for name in workloads:
        ratios = [rates[name] / rates["schnapsen"] for rates in rounds]
        speed = statistics.median(rates[name] for rates in rounds)
        print(f"| {name} | {speed:,.0f} | {statistics.median(ratios):.0f} | {min(ratios):.0f} to {max(ratios):.0f} |")


if __name__ == "__main__":
    main()
