"""Each level against `RdeepBot`, in the engine of the `schnapsen` package and under its rules.

pip install '.[schnapsen]' && python examples/against_rdeep.py

Each shuffle is played twice with the seats swapped. Intervals are 95%, with each pair as one sample.
"""

import argparse
import functools
import random
import statistics
from concurrent.futures import ProcessPoolExecutor

from schnapsen.bots import RdeepBot
from schnapsen.game import SchnapsenGamePlayEngine

import schnapps
from schnapps.schnapsen import SchnappsBot


def play_pair(level: str, samples: int, depth: int, seed: int) -> list[int]:
    """The level's net game points in both deals of one shuffle."""
    ours, theirs = SchnappsBot(level, seed), RdeepBot(samples, depth, random.Random(f"rdeep {seed}"))
    engine = SchnapsenGamePlayEngine()
    results = [engine.play_game(ours, theirs, random.Random(seed)), engine.play_game(theirs, ours, random.Random(seed))]
    return [points if winner is ours else -points for winner, points, _ in results]


def estimate(samples: list[float]) -> tuple[float, float]:
    """The mean, and half the width of its interval."""
    return statistics.fmean(samples), 1.96 * statistics.stdev(samples) / len(samples) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("levels", nargs="*", default=schnapps.LEVELS)
    parser.add_argument("--deals", type=int, default=200, help="for each level, at least 4")
    parser.add_argument("--samples", type=int, default=16, help="RdeepBot's num_samples")
    parser.add_argument("--depth", type=int, default=4, help="RdeepBot's depth")
    parser.add_argument("--processes", type=int, help="by default one for each core")
    args = parser.parse_args()
    print("| Level | Net game points a deal | Deals won |\n|---|--:|--:|")
    with ProcessPoolExecutor(args.processes) as pool:
        for level in args.levels:
            pairs = list(
                pool.map(functools.partial(play_pair, level, args.samples, args.depth), range(args.deals // 2))
            )
            mean, margin = estimate([statistics.fmean(pair) for pair in pairs])
            won, won_margin = estimate([statistics.fmean(points > 0 for points in pair) for pair in pairs])
            print(f"| `{level}` | {mean:+.2f} ± {margin:.2f} | {won:.0%} ± {won_margin:.0%} |", flush=True)


if __name__ == "__main__":
    main()
