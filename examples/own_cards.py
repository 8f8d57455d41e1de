"""Deals its own cards, and gets the computer's moves from a Schnapps server. It needs no package and knows no rule.

python own_cards.py http://127.0.0.1:8080
"""

import json
import random
import sys
import urllib.request
from typing import Any

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
PLAYER, COMPUTER = 0, 1


def ask(route: str, **body: object) -> Any:
    with urllib.request.urlopen(f"{SERVER}/v1/{route}", json.dumps(body).encode(), timeout=60) as answer:
        return json.load(answer)


deck = [rank + suit for rank in "ATKQJ" for suit in "CDHS"]
random.Random(sys.argv[2] if len(sys.argv) > 2 else None).shuffle(deck)
talon, face_up = deck[10:19], deck[19]
actions: list[str] = []
# Each seat's play holds what that seat has seen, and no more.
plays: list[dict[str, Any]] = [
    {"face_up": face_up, "seat": seat, "actions": actions, "dealt": deck[5 * seat : 5 * seat + 5], "draws": []}
    for seat in (PLAYER, COMPUTER)
]

while not (view := ask("view", play=plays[PLAYER]))["result"]:
    seat = PLAYER if view["turn"] == "you" else COMPUTER
    if len(talon) > view["face_down"]:
        # The trick's winner draws first. The server knows who gets the face-up card.
        for drawer in (seat, 1 - seat)[: len(talon)]:
            plays[drawer]["draws"].append(talon.pop(0))
        continue
    # Your user would choose here.
    action = view["legal_actions"][0] if seat == PLAYER else ask("move", play=plays[seat], level="expert")["action"]
    actions.append(action)
    print("player  " if seat == PLAYER else "computer", action)

winner = "player" if view["result"]["winner"] == "you" else "computer"
print(f"The {winner} wins {view['result']['game_points']}.")
