"""Whatever is parsed has a limit, and no refusal repeats much of its input."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ENDGAME, PATIENCE, ROOT

import schnapps
from schnapps._native import MAX_DOCUMENT_BYTES

# Each is run with `x` as a text, as bytes, as a list, as a list of one list many times, and as an array.
ENTRIES = [
    "Game.from_json(x)",
    "Deal.from_json(x)",
    "View.from_json(x)",
    "View.from_position(x)",
    "View.from_position({'hand': x})",
    "View.from_position(ENDGAME, x)",
    "View.from_position(ENDGAME, score=x)",
    "View.from_play(face_up='KS', actions=x, seat=0, hand=x)",
    "Deal.from_deck(x)",
    "Deal(x)",
    "Deal(1, {'late_close': x})",
    "Deal(1).play(x)",
    "Deal(1).view(x)",
    "Card(x)",
    "Action(x)",
    "Bot(x)",
    "Game(level=x)",
    "Game(first=x)",
    "Game(rules=x)",
    "BatchEnv(1, opponent=x)",
    "arena(x, 'random')",
    "arena('random', 'random', matches=2, target=x)",
]
TEXT_ENTRIES = [
    "View.from_position({x: 1})",
    "connect(x)",
    "connect(URL, api_key=x)",
    "connect(URL).resume(x)",
]

UNDER_A_CAP = """
import json, resource, sys, numpy
from schnapps import *
ENDGAME, URL, entries, text_entries = json.loads(sys.argv[1])
size = 50_000_000
inputs = ["ž" * size, b"[" * size, [0] * (size // 8), [[0] * 10_000] * 10_000, numpy.zeros(size, "int8")]
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + size * 4 // 5,) * 2)
for entry, x in [(entry, x) for entry in entries for x in inputs] + [(entry, inputs[0]) for entry in text_entries]:
    try:
        eval(entry)
        print(entry, type(x), "was accepted")
    except (SchnappsError, TypeError, MemoryError) as error:
        if isinstance(error, MemoryError) or len(str(error)) > 500:
            print(entry, type(x), repr(error)[:100])
"""


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="it reads the size of its process from /proc")
def test_a_huge_input_is_refused_with_no_room_to_copy_it(server):
    arguments = json.dumps([ENDGAME, server.url, ENTRIES, TEXT_ENTRIES])
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP, arguments], capture_output=True, text=True, timeout=PATIENCE
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


@pytest.mark.parametrize(
    "saved",
    [schnapps.Game("random", seed=1), schnapps.Deal(1), schnapps.Deal(1).view()],
    ids=lambda each: type(each).__name__,
)
def test_the_limit_is_the_stated_one(saved):
    fullest = saved.to_json().ljust(MAX_DOCUMENT_BYTES)
    assert type(saved).from_json(fullest).to_json() == saved.to_json()
    for larger in (fullest + " ", fullest[:-1] + "ž"):
        with pytest.raises(schnapps.InvalidError, match=f"{MAX_DOCUMENT_BYTES} bytes"):
            type(saved).from_json(larger)
    assert f"{MAX_DOCUMENT_BYTES:,} bytes" in (ROOT / "docs/python.md").read_text()


@pytest.mark.parametrize(
    "load",
    [
        lambda text: schnapps.Game.from_json(json.dumps({text: 1})),
        lambda text: schnapps.View.from_json(json.dumps({"format": text})),
        lambda text: schnapps.View.from_position({text: 1}),
        lambda text: schnapps.Game(first=text),
        lambda text: schnapps.Deal(1, {text: True}),
    ],
)
def test_an_error_quotes_little_of_an_input_within_the_limit(load):
    with pytest.raises(schnapps.InvalidError, match="žžž") as refusal:
        load("ž" * 5000)
    assert len(str(refusal.value)) < 500


def test_a_value_that_holds_itself_is_refused():
    hand = []
    hand.append(hand)
    with pytest.raises(schnapps.InvalidError, match="holds itself"):
        schnapps.View.from_position({"hand": hand})
