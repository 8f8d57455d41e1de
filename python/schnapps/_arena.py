"""Two players compared."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import _native
from ._bot import Bot, BotFunction, Player, checked_player, name_of
from ._notation import Rules
from ._progress import Progress, reporter
from .errors import InvalidError

_DEFAULT_DEALS = 1000


@dataclass(frozen=True, repr=False)
class ArenaResult:
    """How `player` did against `opponent`. Intervals are 95%, with each seat-swapped pair as one sample."""

    __module__ = "schnapps"

    player: str
    opponent: str
    deals: int
    """The deals played, also within matches."""
    matches: int | None
    """The matches played; `None` for single deals."""
    mean: float
    """Net game points a deal, or a match."""
    interval: tuple[float, float]
    win_rate: float
    """The share of deals or matches won."""
    win_interval: tuple[float, float]

    @property
    def margin(self) -> float:
        """Half the width of `interval`."""
        return (self.interval[1] - self.interval[0]) / 2

    def row(self) -> dict[str, str | float | None]:
        """The result as a flat dict, for a table."""
        return {
            "player": self.player,
            "opponent": self.opponent,
            "deals": self.deals,
            "matches": self.matches,
            "mean": self.mean,
            "low": self.interval[0],
            "high": self.interval[1],
            "win_rate": self.win_rate,
            "win_low": self.win_interval[0],
            "win_high": self.win_interval[1],
        }

    def __repr__(self) -> str:
        unit, games = ("match", f"{self.matches:,} matches") if self.matches else ("deal", f"{self.deals:,} deals")
        return (
            f"<ArenaResult {self.player} against {self.opponent}: {self.mean:+.3f} ± {self.margin:.3f} "
            f"game points a {unit}, {self.win_rate:.1%} of {games} won>"
        )


def arena(
    player: Player,
    opponent: Player,
    deals: int | None = None,
    *,
    matches: int | None = None,
    target: int = 7,
    rules: Rules = "snaps",
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> ArenaResult:
    """Plays each shuffle twice with the seats swapped, and tells how `player` did. Ctrl-C stops it.

    Args:
        player: A level's name, a `Bot`, or any function from a view to an action.
        opponent: The same.
        deals: The number of single deals, rounded up to whole pairs; 1,000 by default.
        matches: Play this many whole matches instead.
        target: The score from which those matches count down, 7 or 9.
        rules: A preset's name, or a dict of switches.
        seed: Fixes the cards and the built-in players' choices, whatever the threads.
        threads: By default all cores for built-in players, and the calling thread alone for a function.
        progress: By default a long run shows a bar in a terminal or a notebook. `True` and `False`
            force that, and a function is called with the games done and their total.

    Raises:
        BotError: A function raised, or chose what is no legal action.
    """
    players = [checked_player(player), checked_player(opponent)]
    contest = Contest(deals, matches, target, rules, threads)
    with reporter(progress, contest.unit) as report:
        names = [name_of(each) for each in players]
        return contest.play(players, names, _native.checked_seed(seed), lambda done: report(done, contest.games))


class Contest:
    """What two players are to play."""

    def __init__(self, deals: int | None, matches: int | None, target: int, rules: Rules, threads: int | None) -> None:
        if deals is not None and matches is not None:
            raise InvalidError("give deals or matches, not both")
        self.unit = "deals" if matches is None else "matches"
        asked = next(count for count in (matches, deals, _DEFAULT_DEALS) if count is not None)
        self.games = _native.whole_pairs(self.unit, asked)
        self._target = None if matches is None else target
        self._rules = rules
        self._threads = threads

    def play(
        self, players: Sequence[BotFunction], names: Sequence[str], seed: int, report: Callable[[int], object]
    ) -> ArenaResult:
        # A subclass of `Bot` may choose otherwise, so it is called like any function.
        entrants = [(each.level, each.seed) if type(each) is Bot else each for each in players]
        # A user's function may keep state, and the GIL lets only one run at a time.
        threads = 1 if self._threads is None and any(map(callable, entrants)) else self._threads
        figures = _native.run_arena(
            entrants,
            names,
            games=self.games,
            target=self._target,
            rules=self._rules,
            seed=seed,
            threads=threads,
            progress=report,
        )
        report(self.games)
        return ArenaResult(names[0], names[1], matches=self.games if self.unit == "matches" else None, **figures)
