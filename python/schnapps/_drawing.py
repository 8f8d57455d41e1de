"""Views, deals and games as a line of text, and as cards in SVG."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING

from ._notation import Card

if TYPE_CHECKING:
    from ._game import BaseGame
    from ._native import Deal, View

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 52, 74, 6
_TABLE_WIDTH, _MARGIN, _LINE = 420, 14, 20

# Each suit's colour, and its outline in a box from -10 to 10.
_STEM = "M-1 2Q-1 8-4.5 10H4.5Q1 8 1 2Z"
_SUITS = {
    "C": (
        "#1c1c22",
        "M-4.6-5.4a4.6 4.6 0 1 1 9.2 0Q4.6-3 2.5-1.5A4.6 4.6 0 1 1 1 3.5H-1"
        "A4.6 4.6 0 1 1-2.5-1.5Q-4.6-3-4.6-5.4Z" + _STEM,
    ),
    "D": ("#c4202c", "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z"),
    "H": ("#c4202c", "M0 9.5C-3 4-9.5 1-9.5-4C-9.5-10-1.5-11 0-4.5C1.5-11 9.5-10 9.5-4C9.5 1 3 4 0 9.5Z"),
    "S": ("#1c1c22", "M0-10C3-5 9-2.5 9 2C9 7 2.5 7.5 1 3.5H-1C-2.5 7.5-9 7-9 2C-9-2.5-3-5 0-10Z" + _STEM),
}


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(cards) or "empty"


def _talon_words(view: View) -> str:
    if view.face_up is None:
        return "no talon"
    return f"{view.face_down} on {view.face_up}" + ("" if view.talon_open else f", closed for {view.stake}")


def _points_words(points: int, pending: int) -> str:
    return f"{points} (+{pending} pending)" if pending else str(points)


def _table_words(view: View) -> str:
    points = " to ".join(map(_points_words, view.points, view.pending))
    return f"trump {view.trump}, {_talon_words(view)}; points {points}" + (f"; {view.led} led" if view.led else "")


def _deal_status(deal: Deal) -> str:
    if result := deal.result:
        return f"seat {result.winner} won {result.game_points} ({result.reason})"
    return f"seat {deal.turn} to move"


def view_repr(view: View) -> str:
    return f"<View of seat {view.seat}: hand {_listed(view.hand)}; {_table_words(view)}>"


def deal_repr(deal: Deal) -> str:
    hands = " / ".join(_listed(deal.hand(seat)) for seat in (0, 1))
    return f"<Deal {_deal_status(deal)}: hands {hands}; {_table_words(deal.view(0))}>"


def match_line(game: BaseGame) -> str:
    score = game.score
    standing = f"against {game.level}: you need {max(score.you, 0)}, the computer {max(score.computer, 0)}"
    return standing + {None: "", "you": "; you won", "computer": "; the computer won"}[game.winner]


def _card(card: Card | None, x: float, y: float, *, dimmed: bool = False, turn: int = 0) -> str:
    """A card's face, or a back for `None`, turned about its centre."""
    blank = f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="#fffdf7" stroke="#55554f"/>'
    if card is None:
        face = f'<rect x="4" y="4" width="{_CARD_WIDTH - 8}" height="{_CARD_HEIGHT - 8}" rx="3" fill="#35508f"/>'
    else:
        colour, outline = _SUITS[card.suit]
        face = (
            f'<title>{card}</title><text x="5" y="19" font-size="18" font-weight="bold" fill="{colour}">'
            f"{'10' if card.rank == 'T' else card.rank}</text>"
            f'<path d="{outline}" fill="{colour}" transform="translate(42 12) scale(.6)"/>'
            f'<path d="{outline}" fill="{colour}" transform="translate(26 47) scale(1.6)"/>'
        )
    place = f"translate({x} {y}) rotate({turn} {_CARD_WIDTH / 2} {_CARD_HEIGHT / 2})"
    return f'<g transform="{place}" opacity="{0.6 if dimmed else 1}">{blank}{face}</g>'


def _row(cards: Sequence[Card | None], y: float, dimmed: Container[Card | None] = (), x: float = _MARGIN) -> str:
    step = _CARD_WIDTH + _GAP
    return "".join(_card(card, x + step * place, y, dimmed=card in dimmed) for place, card in enumerate(cards))


def _text(words: str, y: float, x: float = _MARGIN) -> str:
    return f'<text x="{x}" y="{y}" font-size="13" fill="#fff">{words}</text>'


def _middle(view: View, y: float) -> str:
    """The talon across its trump card, then the card led or else the last trick."""
    parts = []
    if view.face_up:
        parts += [_card(view.face_up if view.talon_open else None, _MARGIN + 40, y, turn=90), _card(None, _MARGIN, y)]
    caption_y, trick_x = y + _CARD_HEIGHT + 16, 230
    parts.append(_text(f"trump {view.trump}, {_talon_words(view)}", caption_y))
    if view.led:
        parts += [_card(view.led, trick_x, y), _text("led", caption_y, trick_x)]
    elif tricks := view.tricks:
        parts += [_row(tricks[-1].cards, y, dimmed=tricks[-1].cards, x=trick_x)]
        parts.append(_text("last trick", caption_y, trick_x))
    return "".join(parts)


def _svg(width: float, height: float, content: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">{content}</svg>'


def _table(view: View, far_hand: Sequence[Card | None], names: tuple[str, str], headline: str) -> str:
    """The table from the viewer's side. On the viewer's turn, cards that may not be played are dimmed."""
    playable = {action.card for action in view.legal_actions}
    barred = set(view.hand) - playable if playable else set()
    far_y = _MARGIN + _LINE
    middle_y = far_y + _CARD_HEIGHT + _MARGIN
    near_y = middle_y + _CARD_HEIGHT + _LINE + _GAP
    height = near_y + _CARD_HEIGHT + _MARGIN
    parts = ['<rect width="100%" height="100%" rx="10" fill="#1f6444"/>', _text(headline, _MARGIN + 8)]
    parts += [_row(far_hand, far_y), _middle(view, middle_y), _row(view.hand, near_y, barred)]
    beside_hand = _MARGIN + 5 * (_CARD_WIDTH + _GAP) + _GAP
    for name, points, pending, y in zip(names, view.points, view.pending, (near_y, far_y), strict=True):
        lines = [name, f"{points} points", *([f"+{pending} pending"] if pending else [])]
        parts += [_text(line, y + _LINE * row, beside_hand) for row, line in enumerate(lines, 1)]
    return _svg(_TABLE_WIDTH, height, "".join(parts))


def _as_seen(view: View) -> list[Card | None]:
    """The opponent's hand, with the cards that were shown face up."""
    return [*view.known, *[None] * (view.opponent_cards - len(view.known))]


def card_svg(card: Card) -> str:
    return _svg(_CARD_WIDTH + 2, _CARD_HEIGHT + 2, _card(card, 1, 1))


def view_svg(view: View) -> str:
    headline = "your turn" if view.legal_actions else "not your turn"
    if view.score:
        headline += f"; you need {view.score[0]}, the opponent {view.score[1]}"
    return _table(view, _as_seen(view), ("you", "opponent"), headline)


def deal_svg(deal: Deal) -> str:
    return _table(deal.view(0), deal.hand(1), ("seat 0", "seat 1"), _deal_status(deal))


def game_svg(game: BaseGame) -> str:
    view = game.view
    return _table(view, _as_seen(view), ("you", "computer"), match_line(game))
