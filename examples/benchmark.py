"""Measures of speed. Run them on an idle machine, with a release build.

    pip install '.[gymnasium,schnapsen]' && python examples/benchmark.py [deals | processes | vector]

deals      Random deals a second on one core: the batched environment and `Deal`, beside the `schnapsen` package.
           Nobody closes, since `schnapsen` cannot and a close shortens a deal. In CPU time.
processes  A slow Python bot in the arena, on two worker processes and on one. By the wall clock.
vector     The native vector environment, beside `make_vec` in sync mode. In CPU time.

The rounds take turns, so that a busy machine slows all alike, and each figure is the median over the rounds.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from schnapsen.bots import RandBot
from schnapsen.game import SchnapsenGamePlayEngine

import schnapps
import schnapps.envs

BATCH_SIZE = 4096
VECTOR_SIZE = 256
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


def slow_bot(view: schnapps.View) -> schnapps.Action:
    """Plays each action out at random in sampled deals. It keeps no state."""

    def result(action: schnapps.Action, seed: int) -> int:
        deal, rng = view.sample(seed), random.Random(seed)
        deal.play(action)
        while actions := deal.legal_actions:
            deal.play(rng.choice(actions))
        return deal.reward(view.seat)

    return max(view.legal_actions, key=lambda action: sum(result(action, seed) for seed in range(60)))


def vector_steps(envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Workload:
    _, info = envs.reset(seed=0)

    def play() -> int:
        nonlocal info
        info = envs.step(info["action_mask"].argmax(axis=1))[4]
        return envs.num_envs

    return play


def print_table(heading: str, rounds: list[dict[str, float]], digits: int = 0) -> None:
    """Each workload's speed, and its ratio to the first."""
    print(f"| {heading} | Range over the rounds |\n|---|--:|--:|--:|")
    first = next(iter(rounds[0]))
    for name in rounds[0]:
        ratios = [rates[name] / rates[first] for rates in rounds]
        middle, low, high = (f"{pick(ratios):.{digits}f}" for pick in (statistics.median, min, max))
        print(f"| {name} | {statistics.median(rates[name] for rates in rounds):,.0f} | {middle} | {low} to {high} |")


def measure_processes(rounds: int, seconds: float) -> None:
    trial = schnapps.arena(slow_bot, "random", deals=4)
    deals, results = max(4, round(4 * 3 * seconds / trial.seconds[0])), set()

    def speed(processes: int) -> float:
        start = time.perf_counter()
        results.add(result := schnapps.arena(slow_bot, "random", deals, processes=processes, progress=False))
        return result.deals / (time.perf_counter() - start)

    rates = [{"`processes=1`": speed(1), "`processes=2`": speed(2)} for _ in range(rounds)]
    assert len(results) == 1, "the number of processes changed the result"
    print_table("A slow bot | Deals a second | Times one process", rates, digits=2)


def measure_vector(rounds: int, seconds: float) -> None:
    sync = gymnasium.make_vec("Schnapps-v0", VECTOR_SIZE, "sync", opponent="random")
    native = gymnasium.make_vec("SchnappsVector-v0", VECTOR_SIZE, opponent="random")
    workloads = {"`Schnapps-v0`, sync": vector_steps(sync), "`SchnappsVector-v0`": vector_steps(native)}
    rates = [{name: rate(play, seconds) for name, play in workloads.items()} for _ in range(rounds)]
    print_table(f"{VECTOR_SIZE} environments against `random` | Steps a second | Times sync", rates)


def measure_deals(rounds: int, seconds: float) -> None:
    workloads = {
        "schnapsen": schnapsen_deals(),
        "Deal in a Python loop": plain_deals(),
        "BatchEnv, masks": batched_deals(),
        "BatchEnv, masks and observations": batched_deals(observations=True),
        "BatchEnv, masks, NumPy draws for each deal": batched_deals(choose=one_draw_a_deal),
        "BatchEnv, masks, NumPy draws for each action": batched_deals(choose=one_draw_an_action),
    }
    rates = [{name: rate(play, seconds) for name, play in workloads.items()} for _ in range(rounds)]
    print_table("Random play | Deals a second | Times `schnapsen`", rates)


def main() -> None:
    measures = {"deals": measure_deals, "processes": measure_processes, "vector": measure_vector}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", nargs="?", choices=measures, default="deals")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument(
        "--seconds", type=float, default=0.5, help="for each workload in each round; processes take 3 times it"
    )
    args = parser.parse_args()
    measures[args.measure](args.rounds, args.seconds)


if __name__ == "__main__":
    main()
