"""SIGKILL at random moments under concurrent play. `CRASH_KILLS=200` is the full run."""

import http.client
import json
import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from harness import environment, uuid4, wait_until

KILLS = int(os.environ.get("CRASH_KILLS", "5"))
PLAYERS = 8


class Player:
    """Plays seeded matches, and remembers what was acknowledged and what was in flight."""

    def __init__(self, number):
        self.dice = random.Random(number)
        self.games, self.requests, self.interrupted = {}, {}, set()
        self.game = self.pending = None
        self.acknowledged = self.applied_unanswered = 0

    def next_request(self):
        if self.game is None or self.game["status"] == "finished" or self.dice.random() < 0.05:
            return None, {"level": "random", "seed": self.dice.getrandbits(64)}, uuid4()
        if self.game["can_undo"] and self.dice.random() < 0.05:
            return "undo", {}, uuid4()
        # It names no version, so only the key keeps it from being played twice.
        return "actions", {"action": self.dice.choice(self.game["legal_actions"])}, uuid4()

    def send_pending(self, server):
        route, body, _ = self.pending
        game = send(server, self.game, *self.pending)
        assert game["version"] == (self.game["version"] + 1 if route else 1)
        self.game = self.games[game["id"]] = game
        self.requests.setdefault(game["id"], []).append((route, body))
        self.acknowledged += 1

    def play_until_cut_off(self, server):
        try:
            while True:
                self.pending = self.next_request()
                self.send_pending(server)
        except (OSError, http.client.HTTPException):
            return

    def recover(self, server):
        """The game is as acknowledged, or has the whole of the unanswered turn. Resending settles it."""
        before = self.game
        stored = server.fetch(before).ok() if before else None
        self.send_pending(server)
        if stored != before:
            assert stored == self.game
            self.applied_unanswered += 1
        self.interrupted.add(self.game["id"])

    def check(self, server, ids):
        for game in map(self.games.get, ids):
            assert server.fetch(game).ok() == game


def send(server, game, route, body, key=None):
    if route is None:
        return server.post("/v1/games", body, key=key).ok(201)
    return server.post(f"/v1/games/{game['id']}/{route}", body, key=key).ok()


def kill_while_starting(server, delay):
    command = [*server.command, "--port", "0", *server.flags]
    with subprocess.Popen(command, cwd=server.directory, env=environment(), stdout=subprocess.PIPE) as starting:
        time.sleep(delay)
        starting.kill()


def test_nothing_acknowledged_is_lost_and_nothing_is_played_twice(start_server, store_flags, schnapps):
    server, dice = start_server(*store_flags), random.Random(0)
    players = [Player(number) for number in range(PLAYERS)]
    for _ in range(KILLS):
        older = [max(len(player.games) - 1, 0) for player in players]
        so_far = players[0].acknowledged
        with ThreadPoolExecutor(PLAYERS) as pool:
            playing = [pool.submit(player.play_until_cut_off, server) for player in players]
            wait_until(lambda so_far=so_far, playing=playing: players[0].acknowledged > so_far or playing[0].done())
            time.sleep(dice.uniform(0, 0.25))
            server.kill()
            for done in playing:
                done.result()
        if dice.random() < 0.3:
            kill_while_starting(server, dice.uniform(0, 0.1))
        server.port = 0
        server.start()
        for player, first in zip(players, older, strict=True):
            player.recover(server)
            player.check(server, list(player.games)[first:])

    # A game that was started twice would be one too many here.
    stored = [json.loads(line)["id"] for line in schnapps("export", *store_flags).stdout.splitlines()]
    assert stored == sorted(game for player in players for game in player.games)
    for player in players:
        player.check(server, player.games)
        for game in player.interrupted:
            undisturbed = None
            for route, body in player.requests[game]:
                undisturbed = send(server, undisturbed, route, body)
            assert undisturbed | {"id": game} == player.games[game]
    requests, unanswered = (sum(getattr(p, name) for p in players) for name in ("acknowledged", "applied_unanswered"))
    print(f"{KILLS} kills, {len(stored)} games, {requests} requests, {unanswered} turns saved but not answered")
