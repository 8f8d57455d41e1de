"""Hints, undo and reviews over HTTP."""


def coach(server, game, route, body=None):
    return server.post(f"/v1/games/{game['id']}/{route}", body)


def test_a_hint_values_each_action_and_marks_the_game_for_good(start_server):
    server = start_server()
    game = server.new_game()
    hint = coach(server, game, "hint").ok()
    assert sorted(entry["action"] for entry in hint["actions"]) == sorted(game["legal_actions"])
    assert hint["version"] == 1
    server.kill()
    assert server.start().fetch(game).ok() == game | {"assisted": True}
    assert server.fetch(game, "/record").ok()["assisted"]


def test_a_refused_hint_or_undo_does_not_mark_the_game(server):
    game = server.new_game()
    coach(server, game, "undo").problem(409, "nothing_to_undo")
    game = server.act(game).ok()
    for route in "hint", "undo":
        coach(server, game, route, {"version": 1}).problem(409, "stale_version")
    game = server.play_until(game)
    for route in "hint", "undo":
        coach(server, game, route).problem(409, "game_finished")
    assert not server.fetch(game).ok()["assisted"]


def test_undo_goes_back_with_a_higher_version_and_the_same_cards(server):
    before = server.new_game()
    played = server.act(before).ok()
    undone = coach(server, played, "undo", {"version": 2}).ok()
    assert (undone["version"], undone["assisted"], undone["view"]) == (3, True, before["view"])
    assert [event["type"] for event in undone["events"]] == ["undone"]
    assert server.act(undone).ok()["view"] == played["view"]


def test_a_match_has_200_undos(server):
    game = server.new_game()
    for _ in range(200):
        game = coach(server, server.act(game).ok(), "undo").ok()
    coach(server, server.act(game).ok(), "undo").problem(409, "too_many_undos")


def test_a_finished_deal_stays_finished_and_can_be_reviewed(server):
    game = server.new_game(seed=5)
    server.fetch(game, "/review").problem(409, "no_finished_deal")
    game = server.play_until(game, lambda game: game["view"]["deal"] == 3)
    coach(server, game, "undo").problem(409, "nothing_to_undo")
    server.fetch(game, "/review?deal=3").problem(409, "no_finished_deal")
    server.fetch(game, "/review?deal=0").problem(422, "invalid_request")

    deals = server.fetch(game, "/record").ok()["deals"]
    for query, deal in ("", deals[1]), ("?deal=1", deals[0]):
        review = server.fetch(game, f"/review{query}").ok()
        assert review["result"] == deal["result"]
        assert {*review["hands"]["you"], *review["hands"]["computer"]} == set(deal["deck"][:10])
        own = [move["action"] for move in review["moves"] if move["by"] == "you"]
        assert [decision["played"] for decision in review["decisions"]] == own
    assert server.fetch(game).ok() == game


def test_a_report_covers_the_finished_deals_and_waits_in_the_review_lane(start_server):
    server = start_server()
    game = server.new_game(seed=5)
    server.fetch(game, "/report").problem(409, "no_finished_deal")
    game = server.play_until(game, lambda game: game["view"]["deal"] == 3)
    report = server.fetch(game, "/report").ok()
    assert [deal["deal"] for deal in report["deals"]] == [1, 2]
    assert report["luck"] == sum(deal["luck"] for deal in report["deals"])
    assert server.metric('schnapps_think_seconds_count{lane="review"}') == 2
    assert server.fetch(game).ok() == game


def test_a_report_is_charged_by_its_deals(start_server):
    server = start_server("--analyses-per-minute", 20)
    game = server.play_until(server.new_game(seed=5), lambda game: game["view"]["deal"] == 3)
    server.fetch(game, "/report").ok()
    server.fetch(game, "/report").problem(429, "rate_limited")


def test_a_puzzle_comes_with_its_analysis(server):
    puzzle = server.get(f"/v1/puzzles/{2**64 - 1}").ok()
    analysis = server.post("/v1/analysis", {"play": puzzle["play"], "rules": puzzle["rules"]}).ok()
    assert (analysis["actions"], analysis["holdings"]) == (puzzle["actions"], puzzle["holdings"])
    assert puzzle["best"] == analysis["actions"][0]["action"]
    for seed in "-1", "x", 2**64:
        server.get(f"/v1/puzzles/{seed}").problem(422, "invalid_request")
