"""Trains sb3-contrib's MaskablePPO on `Schnapps-v0`, then measures it in the arena.

pip install '.[gymnasium]' sb3-contrib && python examples/train_maskable_ppo.py
"""

import argparse

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import schnapps
import schnapps.envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--opponent", default="random", help="the level to train and be measured against")
    parser.add_argument("--save", metavar="FILE", help="where to save the model")
    args = parser.parse_args()

    torch.set_num_threads(1)  # The network is too small to gain from more.
    envs = make_vec_env("Schnapps-v0", n_envs=64, seed=0, env_kwargs={"opponent": args.opponent})
    model = MaskablePPO("MlpPolicy", envs, n_steps=64, batch_size=512, n_epochs=4, learning_rate=1e-3, gamma=1, seed=0)

    def ppo(view: schnapps.View) -> int:
        action, _ = model.predict(view.features(), action_masks=view.action_mask(), deterministic=True)
        return int(action)

    print("before:", schnapps.arena(ppo, args.opponent, deals=2000))
    model.learn(args.steps)
    print("after: ", schnapps.arena(ppo, args.opponent, deals=2000))
    if args.save:
        model.save(args.save)


if __name__ == "__main__":
    main()
