"""What games and analyses answer with.

Each is a dict that equals the JSON which the server sends, and whose keys can also be read as
attributes: `event["type"]` is `event.type`. Later releases may add keys.
"""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from . import _coach_drawing
from ._notation import ACTIONS, CARDS, Action, Card, Rules

__all__ = [
    "ActionValue",
    "Analysis",
    "ByParty",
    "BySide",
    "CardPlaces",
    "Case",
    "Cause",
    "CoachReport",
    "DealRecord",
    "DealReport",
    "DealResult",
    "DealStep",
    "Decision",
    "Event",
    "Explanation",
    "GameState",
    "Hands",
    "MatchRecord",
    "Move",
    "Next",
    "OpenDeal",
    "Outcome",
    "Play",
    "PlayDecision",
    "PlayReview",
    "Puzzle",
    "Refusal",
    "Report",
    "Review",
    "SeenMove",
    "SeenResult",
    "SeenTrick",
    "SeenView",
    "Summary",
    "Trick",
    "ViewReport",
    "WarningReport",
    "WorstDecision",
]

Side: TypeAlias = Literal["you", "computer"]
Party: TypeAlias = Literal["you", "opponent"]


class Report(dict[str, Any]):
    """A dict whose keys can also be read as attributes."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return self[name]
            except KeyError:
                raise AttributeError(f"this {type(self).__name__} has no {name!r}, only {', '.join(self)}") from None

        def __dir__(self) -> list[str]:
            return [*super().__dir__(), *self]


class BySide(Report):
    """A number for each side of a match."""

    you: int
    computer: int


class Trick(Report):
    """A finished trick; `cards` is the lead, then the answer.

    Players are named as elsewhere in its source: by seat in a `Deal`, `you` or `opponent` in a
    `View`, `you` or `computer` in a match.
    """

    leader: int | str
    cards: list[Card]
    winner: int | str


class Move(Report):
    """An action, and who took it."""

    by: str
    action: Action


class Outcome(Report):
    """How a `Deal` ended. `winner` is a seat; `reason` is `reached_66`, `last_trick` or `close_failed`."""

    winner: int
    game_points: int
    reason: str


class Case(Report):
    """What an action guarantees if one of `cards` is the face-down one."""

    game_points: int
    cards: list[Card]


class Explanation(Report):
    """Why an action is good or bad: a stable `code`, an English `text`, and the keys that the code uses.

    A pair of numbers is that after `better` and that after `worse`.
    """

    code: str
    text: str
    better: Action
    worse: Action
    card: Card
    taker: Card
    suit: str
    points: int
    game_points: int
    chances: list[float]
    amounts: list[float]
    likely_amounts: list[float]
    at_least: int
    at_least_chances: list[float]
    cases: list[Case]
    worse_cases: list[Case]
    line: list[Action]
    worse_line: list[Action]


class ActionValue(Report):
    """The mover's expected game points after an action. `margin` is half the 95% interval, and 0 if `exact`.

    `outcomes` are the chances of -3, -2, -1, +1, +2 and +3 game points, and `likely_value` is their mean. An exact
    `value` is a guarantee. The chances of the match are `None` without a score. `solve` gives only the first four keys.
    """

    action: Action
    value: float
    exact: bool
    margin: float
    outcomes: list[float]
    win_chance: float
    match_chance: float | None
    likely_value: float
    guaranteed_match_chance: float | None
    reason: Explanation


class Analysis(list[ActionValue]):
    """Every legal action, best first. In a notebook it draws itself."""

    holdings: dict[Card, float]
    """For each unseen card, the chance that the opponent holds it."""

    def _repr_html_(self) -> str:
        return _coach_drawing.analysis_html(self, self.holdings)


class DealResult(Report):
    """How a deal of a match ended, with the match `score` after it."""

    deal: int
    winner: Side
    game_points: int
    reason: str
    closed_by: Side | None
    points: BySide
    score: BySide
    last_trick: Trick | None


class Event(DealResult):
    """Something that the player saw happen. Its `type` decides which other keys it has.

    The types are `deal_started`, `exchanged`, `closed`, `married`, `played`, `trick_won`, `drew`,
    `deal_ended`, `match_ended` and `undone`. Pass over any other.
    """

    type: str
    version: int
    by: Side
    leader: Side
    card: Card | None
    cards: list[Card]
    hand: list[Card]
    trump: str
    face_up: Card
    face_down: int
    gave: Card
    took: Card
    stake: int
    value: int
    pending: BySide
    commitment: str
    deck: list[Card]
    salt: str
    actions: list[Action]


class ViewReport(Report):
    """A deal of a match as the player sees it. Bots take a `View` instead."""

    deal: int
    leader: Side
    hand: list[Card]
    trump: str
    face_up: Card | None
    face_down: int
    led: Card | None
    closed_by: Side | None
    stake: int | None
    points: BySide
    pending: BySide
    computer_cards: int
    known: list[Card]
    voids: list[str]
    tricks: list[Trick]
    dealt_face_up: Card
    moves: list[Move]
    commitment: str


class Refusal(Report):
    """The action that would play a card in hand, and the rule that forbids it now."""

    action: Action
    rule: str


class _MatchReport(Report):
    id: str
    """Only a game on a server has one."""

    version: int
    level: str
    target: int
    rules: Rules
    seeded: bool
    assisted: bool
    score: BySide
    winner: Side | None


class GameState(_MatchReport):
    """A match as it stands, with the `events` of its last turn."""

    status: Literal["playing", "finished"]
    can_undo: bool
    view: ViewReport
    last_deal: DealResult | None
    legal_actions: list[Action]
    refusals: list[Refusal]
    events: list[Event]


class DealRecord(Report):
    """One deal of a record. `deck`, `salt` and `result` are `None` while it runs."""

    deal: int
    leader: Side
    hand: list[Card]
    face_up: Card
    commitment: str
    actions: list[Action]
    deck: list[Card] | None
    salt: str | None
    result: DealResult | None


class MatchRecord(_MatchReport):
    """The course of a match, with nothing in it that the player may not know."""

    deals: list[DealRecord]


class _Judged(Report):
    played: Action
    best: Action
    loss: float
    match_loss: float | None
    exact: bool
    margin: float
    mistake: bool
    severity: Literal["inaccuracy", "mistake", "blunder"] | None
    forced: bool
    reason: Explanation
    actions: list[ActionValue]
    holdings: dict[Card, float]

    def _repr_html_(self) -> str:
        return _coach_drawing.analysis_html(self.actions, self.get("holdings", {}))


class Decision(_Judged):
    """One of the player's decisions, judged on what could be known then.

    `loss` is the expected game points given away against `best`, and `match_loss` the chance of the match. It is a
    `mistake`, with a `severity`, only if the loss is `exact`, or too large to be sampling noise.
    """

    view: ViewReport
    computer_hand: list[Card]


class Hands(Report):
    """Cards of each side."""

    you: list[Card]
    computer: list[Card]


class Review(Report):
    """The coach's review of a finished deal."""

    deal: int
    result: DealResult
    hands: Hands
    moves: list[Move]
    decisions: list[Decision]
    opponent_close: Explanation | None


class WorstDecision(Decision):
    """A costly decision: that at `index` in the review of `deal`."""

    deal: int
    index: int


class _Figures(Report):
    result: int
    luck: float
    luck_is_estimate: bool
    error_rate: float
    decisions: int
    inaccuracies: int
    mistakes: int
    blunders: int


class DealReport(_Figures):
    """The figures of a `CoachReport` for one deal."""

    deal: int


class CoachReport(_Figures):
    """The coach's report on the finished deals. In a notebook it draws itself.

    `result` is net game points, `luck` the part of it that the player could not choose, and `error_rate` the game
    points given away for each of the unforced `decisions`. `grade` is the level that plays most like this.
    """

    grade: str | None
    deals: list[DealReport]
    worst: list[WorstDecision]

    def _repr_html_(self) -> str:
        return _coach_drawing.report_html(self)


class Summary(Report):
    """How a match stands, without a card. Only a game on a server has the times, as RFC 3339 text in UTC."""

    status: Literal["playing", "finished"]
    winner: Side | None
    score: BySide
    level: str
    target: int
    rules: Rules
    seeded: bool
    assisted: bool
    started: str | None
    updated: str


class CardPlaces(Report):
    """Where each of the twenty cards is. `talon` is from the top, and `taken` is in tricks."""

    hands: Hands
    talon: list[Card]
    face_up: Card | None
    led: Card | None
    taken: Hands


class DealStep(CardPlaces):
    """An action, and how the deal stood after it and the draws that it led to."""

    by: Side
    action: Action
    points: BySide
    pending: BySide
    closed_by: Side | None


class OpenDeal(Report):
    """A finished deal with all its cards. Nothing in it leads to its game."""

    deal: int
    text: str
    leader: Side
    dealt: CardPlaces
    steps: list[DealStep]
    result: DealResult


class ByParty(Report):
    """A number for each side of a deal that was played anywhere."""

    you: int
    opponent: int


class SeenTrick(Report):
    """A finished trick of such a deal."""

    leader: Party
    cards: list[Card]
    winner: Party


class SeenMove(Report):
    """An action in such a deal, and who took it."""

    by: Party
    action: Action


class SeenResult(Report):
    """How such a deal ended."""

    winner: Party
    game_points: int
    reason: str
    points: ByParty


class Next(Report):
    """What may be written next: the mover's `actions`, or else the `draws` that you may have had."""

    actions: list[Action]
    draws: list[Card]


class SeenView(Report):
    """All that one player may know of a deal, with the keys of `View.to_dict`."""

    turn: Party | None
    legal_actions: list[Action]
    next: Next
    hand: list[Card]
    trump: str
    marriage_points: dict[str, int]
    face_up: Card | None
    face_down: int
    talon_open: bool
    led: Card | None
    closed_by: Party | None
    stake: int | None
    points: ByParty
    pending: ByParty
    has_trick: list[bool]
    opponent_cards: int
    unseen: list[Card]
    known: list[Card]
    not_held: list[Card]
    voids: list[str]
    shown: list[Card]
    played: list[Card]
    seat: int
    leader: Party | None
    dealt_face_up: Card | None
    tricks: list[SeenTrick]
    moves: list[SeenMove]
    result: SeenResult | None
    rules: Rules
    score: list[int] | None


class Cause(Report):
    """What is wrong with a position: a stable `code`, and the `facts` that it is about."""

    code: str
    facts: dict[str, str]


class WarningReport(Report):
    """A `PositionWarning`, as data."""

    code: str
    detail: str
    cause: Cause


class PlayDecision(_Judged):
    """A `Decision` in a deal that was played anywhere. `opponent_hand` is `None` unless all cards were told."""

    view: SeenView
    opponent_hand: list[Card] | None


class PlayReview(Report):
    """The coach's review of such a deal. `result` is `None` if it stops before its end."""

    result: SeenResult | None
    moves: list[SeenMove]
    decisions: list[PlayDecision]
    opponent_close: Explanation | None
    warnings: list[WarningReport]


class Play(Report):
    """One deal as one player saw it, with the keys of `View.from_play`."""

    face_up: Card
    seat: int
    actions: list[Action]
    hand: list[Card]


class Puzzle(Report):
    """A position with one `best` move. `level` plays `tempting` there, and `reason` says why that is worse."""

    seed: int
    theme: Literal["close", "duck", "discard", "endplay", "lead"]
    rules: Rules
    play: Play
    view: SeenView
    best: Action
    tempting: Action
    level: str
    reason: Explanation
    actions: list[ActionValue]
    holdings: dict[Card, float]


_T = TypeVar("_T")
_NOTATIONS = {str(each): each for each in (*CARDS, *ACTIONS)}
_key_types = functools.cache(get_type_hints)


def _typed(kind: type[_T], data: Any) -> _T:
    """A copy of JSON data, made of the classes that the annotations above name."""
    copy: _T = _converted(kind, data)
    return copy


def _analysis(data: dict[str, Any]) -> Analysis:
    """From a hint or an analysis. That of an older server has no `holdings`."""
    analysis = Analysis(_typed(list[ActionValue], data["actions"]))
    analysis.holdings = _typed(dict[Card, float], data.get("holdings", {}))
    return analysis


def _converted(kind: Any, data: Any) -> Any:
    if not isinstance(data, str | list | dict):
        return data
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if isinstance(data, str):
        # An action that only a newer server knows stays a plain string.
        return _NOTATIONS.get(data, data) if kind is Card or kind is Action else data
    if isinstance(data, list):
        return [_converted(get_args(kind)[0] if get_origin(kind) is list else None, item) for item in data]
    if get_origin(kind) is dict:
        return {_converted(get_args(kind)[0], key): value for key, value in data.items()}
    cls = kind if isinstance(kind, type) and issubclass(kind, Report) else Report
    key_types = _key_types(cls)
    return cls({key: _converted(key_types.get(key), value) for key, value in data.items()})
