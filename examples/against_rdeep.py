"""Each level against `RdeepBot` of the `schnapsen` package, under its rules.

pip install '.[schnapsen]' && python examples/against_rdeep.py
"""

import argparse
import random

from schnapsen.bots import RdeepBot

import schnapps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("levels", nargs="*", default=schnapps.LEVELS)
    parser.add_argument("--deals", type=int, default=200, help="for each level")
    parser.add_argument("--samples", type=int, default=16, help="RdeepBot's num_samples")
    parser.add_argument("--depth", type=int, default=4, help="RdeepBot's depth")
    parser.add_argument("--processes", type=int, help="by default it plays in this process")
    args = parser.parse_args()
    print("| Level | Net game points a deal | Deals won |\n|---|--:|--:|")
    for level in args.levels:
        rdeep = RdeepBot(args.samples, args.depth, random.Random(0))
        result = schnapps.arena(level, rdeep, args.deals, processes=args.processes)
        won = f"{result.win_rate:.0%} ± {(result.win_interval[1] - result.win_interval[0]) / 2:.0%}"
        print(f"| `{level}` | {result.mean:+.2f} ± {result.margin:.2f} | {won} |", flush=True)


if __name__ == "__main__":
    main()
