"""Environments for Gymnasium and PettingZoo. Importing this module registers `Schnapps-v0`."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from .._extras import require
from .._notation import Rules

require("gymnasium", also_in="pettingzoo")

import gymnasium

from ._common import ILLEGAL_REWARD
from ._gymnasium import SchnappsEnv

if TYPE_CHECKING:
    from ._pettingzoo import SchnappsAECEnv

__all__ = ["SchnappsEnv", "pettingzoo_env"]

gymnasium.register("Schnapps-v0", entry_point="schnapps.envs:SchnappsEnv")


def pettingzoo_env(
    *, rules: Rules = "snaps", illegal_reward: float = ILLEGAL_REWARD, render_mode: str | None = None
) -> SchnappsAECEnv:
    """One deal for two agents, as a PettingZoo AEC environment. It needs the `pettingzoo` extra.

    `player_0` leads. An observation is a dict of `observation`, which is `View.features()`, and an
    int8 `action_mask`. When the deal ends, the rewards are the game points won and lost. An illegal
    action ends it too, with `illegal_reward` for the offender and `illegal_action` in its info.
    """
    require("pettingzoo")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

    from ._pettingzoo import SchnappsAECEnv

    # The wrapper passes on all that is public.
    return cast(SchnappsAECEnv, OrderEnforcingWrapper(SchnappsAECEnv(rules, illegal_reward, render_mode)))
