"""One seat against an opponent, for Gymnasium."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._bot import Player, checked_player
from .._native import Deal, View
from .._notation import ACTIONS, Rules
from ._common import ILLEGAL_REWARD, RENDER_MODES, checked_render_mode, feature_space, next_deal, played, rendered


class SchnappsEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """`Schnapps-v0`: one deal against an opponent, from a seat drawn by lot.

    An observation is `View.features()`, and an action an index into `ACTIONS`. When the deal ends,
    the reward is the game points won or lost. The info has an int8 `action_mask`, and
    `illegal_action`, which is true if the episode ended because the action was not legal.

    Args:
        opponent: A level's name, or any function from a view to an action.
        rules: A preset's name, or a dict of switches.
        illegal_reward: The reward for an illegal action.
        render_mode: `ansi` returns the view as text, and `human` prints it at every step.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012  # Gymnasium declares it so.

    def __init__(
        self,
        opponent: Player = "expert",
        *,
        rules: Rules = "snaps",
        illegal_reward: float = ILLEGAL_REWARD,
        render_mode: str | None = None,
    ) -> None:
        self.observation_space = feature_space()
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.render_mode = checked_render_mode(render_mode)
        self._opponent = opponent
        self._bot = checked_player(opponent)
        self._illegal_reward = float(illegal_reward)
        self._deal = Deal(0, rules)
        self._rules = self._deal.rules
        self._seat = 0
        self._running = False

    @property
    def view(self) -> View:
        """What the agent may know, in full."""
        return self._deal.view(self._seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib's MaskablePPO asks for it."""
        return self.view.action_mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Deals, and plays the opponent's lead if it has it."""
        super().reset(seed=seed)
        self._deal = next_deal(self.np_random, self._rules)
        self._seat = int(self.np_random.integers(2))
        self._bot = checked_player(self._opponent, int(self.np_random.integers(2**63)))
        self._play_opponent()
        self._running = True
        return self._observed(illegal=False)

    def step(self, action: SupportsIndex | str) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Takes the action, and the opponent's replies."""
        if not self._running:
            raise gymnasium.error.ResetNeeded("no deal is running: call reset()")
        illegal = not played(self._deal, action)
        self._play_opponent()
        self._running = not (illegal or self._deal.finished)
        observation, info = self._observed(illegal)
        reward = self._illegal_reward if illegal else float(self._deal.reward(self._seat))
        return observation, reward, not self._running, False, info

    def render(self) -> Any:
        """The view as a line of text."""
        return rendered(self.view, self.render_mode)

    def _play_opponent(self) -> None:
        while self._deal.turn != self._seat and not self._deal.finished:
            self._deal.play(self._bot(self._deal.view()))

    def _observed(self, illegal: bool) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self.view
        return view.features(), {"action_mask": view.action_mask().astype(np.int8), "illegal_action": illegal}
