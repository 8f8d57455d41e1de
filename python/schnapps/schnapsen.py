"""Our players as bots for the engine of the `schnapsen` package, so that bots written for it can play them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from ._extras import require

require("schnapsen")

from schnapsen import deck, game

from ._bot import Player, checked_player, name_of
from ._native import View
from ._notation import CARDS, PRESETS, Action, Card
from .errors import InvalidError

__all__ = ["RULES", "SchnappsBot", "view_of"]

RULES: Mapping[str, bool] = MappingProxyType(
    {
        **PRESETS["snaps"],
        "closing": False,
        "late_exchange": True,
        "queen_leads_marriage": False,
        "marriage_counts_at_once": False,
    }
)
"""The rules that their engine plays by, as our switches."""

_RANKS = {"A": deck.Rank.ACE, "T": deck.Rank.TEN, "K": deck.Rank.KING, "Q": deck.Rank.QUEEN, "J": deck.Rank.JACK}
_SUITS = {suit.name[0]: suit for suit in deck.Suit}
_OUR_CARDS = {deck.Card.get_card(_RANKS[card.rank], _SUITS[card.suit]): card for card in CARDS}


class SchnappsBot(game.Bot):
    """A level, or any function from a view to an action, as a `schnapsen.game.Bot`."""

    def __init__(self, player: Player = "expert", seed: int = 0, name: str | None = None) -> None:
        self._choose = checked_player(player, seed)
        super().__init__(name or f"schnapps {name_of(self._choose)}")

    def get_move(self, perspective: game.PlayerPerspective, leader_move: game.Move | None) -> game.Move:
        """The player's choice, as one of the perspective's valid moves."""
        action = Action(self._choose(view_of(perspective, leader_move)))
        moves = {_action(move): move for move in perspective.valid_moves()}
        if action not in moves:
            raise InvalidError(f"{self} chose {action}, but the valid moves are {', '.join(moves)}")
        return moves[action]


def view_of(perspective: game.PlayerPerspective, leader_move: game.Move | None) -> View:
    """The view of a bot that is asked for a move. It is built from the bot's hand and the open play."""
    history = perspective.get_game_history()
    start = history[0][0]
    face_up = start.get_trump_card()
    if face_up is None or start.get_talon_size() < len(CARDS) // 2:
        return _view_without_history(perspective, leader_move)
    moves = [move for _, trick in history for move in _moves(trick)]
    return View.from_play(
        face_up=_card(face_up),
        actions=map(_action, [*moves, leader_move] if leader_move else moves),
        seat=0 if start.am_i_leader() else 1,
        hand=_cards(perspective.get_hand()),
        rules=RULES,
    )


def _view_without_history(perspective: game.PlayerPerspective, leader_move: game.Move | None) -> View:
    """For a state set up in the middle of a deal. It drops the pending points of a side that has a trick."""
    hand = _cards(perspective.get_hand())
    face_up = _card(card) if (card := perspective.get_trump_card()) else None
    led = _action(leader_move).card if leader_move else None
    if face_up is None:
        unseen = set(_cards(perspective.get_opponent_hand_in_phase_two()))
    else:
        unseen = set(CARDS).difference(
            hand, _cards([*perspective.get_won_cards(), *perspective.get_opponent_won_cards()])
        )
    scores = [perspective.get_my_score(), perspective.get_opponent_score()]
    position = {
        "trump": perspective.get_trump_suit().name,
        "hand": hand,
        "unseen": unseen - {face_up, led},
        "known": set(_cards(leader_move.cards if leader_move else ())) - {led},
        "face_up": face_up,
        "led": led,
        "points": [score.direct_points or min(score.pending_points, 65) for score in scores],
        "has_trick": [score.direct_points > 0 for score in scores],
    }
    return View.from_position(position, RULES)


def _moves(trick: game.Trick | None) -> list[game.Move]:
    if isinstance(trick, game.RegularTrick):
        return [trick.leader_move, trick.follower_move]
    return [trick.exchange] if isinstance(trick, game.ExchangeTrick) else []


def _action(move: game.Move) -> Action:
    if move.is_trump_exchange():
        return Action("exchange")
    if move.is_marriage():
        return Action(f"marry:{_card(move.as_marriage().king_card)}")
    return Action(_card(move.as_regular_move().card))


def _card(card: deck.Card) -> Card:
    if card not in _OUR_CARDS:
        raise InvalidError(f"{card} is not in the pack of 20 cards")
    return _OUR_CARDS[card]


def _cards(cards: Iterable[deck.Card]) -> list[Card]:
    return [_card(card) for card in cards]
