"""Trains a small network on recorded deals to play like a level, and seats it in the arena.

pip install '.[numpy]' && python examples/imitate.py
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import schnapps

Floats = NDArray[np.float32]
HIDDEN, BATCH, RATE, MOMENTUM = 128, 128, 0.05, 0.9


class Imitator:
    """One hidden layer from a view's features to a chance for each legal action."""

    def __init__(self, rng: np.random.Generator) -> None:
        shapes = [(len(schnapps.FEATURE_NAMES), HIDDEN), (HIDDEN, len(schnapps.ACTIONS))]
        self.weights = [rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
        self.speeds = [np.zeros_like(weights) for weights in self.weights]

    def forward(self, features: Floats, masks: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        hidden = np.maximum(features @ self.weights[0], 0)
        scores = np.where(masks, hidden @ self.weights[1], -np.inf)
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return hidden, odds / odds.sum(axis=-1, keepdims=True)

    def learn(self, features: Floats, masks: NDArray[np.bool_], actions: NDArray[np.int64], rate: float) -> None:
        """One step down the cross-entropy of the actions that were taken."""
        hidden, error = self.forward(features, masks)
        error[np.arange(len(actions)), actions] -= 1
        slopes = [features.T @ (error @ self.weights[1].T * (hidden > 0)), hidden.T @ error]
        for weights, speed, slope in zip(self.weights, self.speeds, slopes, strict=True):
            speed[:] = MOMENTUM * speed - rate * slope / len(actions)
            weights += speed

    def __call__(self, view: schnapps.View) -> int:
        return int(self.forward(view.features(), view.action_mask())[1].argmax())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--teacher", default="expert")
    parser.add_argument("--deals", type=int, default=6000, help="to learn from")
    parser.add_argument("--epochs", type=int, default=12)
    args = parser.parse_args()

    rows = schnapps.arena(args.teacher, "random", deals=args.deals, seed=1, record=True).decisions()
    rows = [row for row in rows if row["player"] == args.teacher]
    features, masks, actions = (np.array([row[key] for row in rows]) for key in ("features", "mask", "action_index"))
    rng = np.random.default_rng(0)
    model = Imitator(rng)
    print("before:", schnapps.arena(model, "random", deals=1000))
    for epoch in range(args.epochs):
        for batch in np.array_split(rng.permutation(len(rows)), 1 + len(rows) // BATCH):
            model.learn(features[batch], masks[batch], actions[batch], RATE * (1 - epoch / args.epochs))
    print(f"after {len(rows):,} decisions:", schnapps.arena(model, "random", deals=1000))


if __name__ == "__main__":
    main()
