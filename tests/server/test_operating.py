"""Starting, stopping, a disk that fails, retention, logs and metrics."""

import json
import re
import resource
import signal
import socket

import pytest
from harness import EASY_GAME, PATIENCE, uuid4, wait_until


def test_the_bare_command_serves_from_a_private_default_directory(start_server, binary):
    server = start_server(command=[binary])
    assert server.get("/health").ok()["store"] == "sled"
    assert (server.directory / "schnapps-data/sled").stat().st_mode & 0o777 == 0o700


def test_every_flag_has_an_environment_variable_and_secrets_are_not_shown(schnapps):
    secrets = {"SCHNAPPS_API_KEY": "s3cret", "SCHNAPPS_DATABASE_URL": "postgres://u:s3cret@127.0.0.1/d"}
    text = schnapps("serve", "--help", env=secrets).stdout
    flags = set(re.findall(r"^ +--([a-z-]+)", text, re.MULTILINE))
    assert {"host", "port", "data", "database-url"} <= flags
    assert all(f"SCHNAPPS_{flag.upper().replace('-', '_')}" in text for flag in flags)
    assert "s3cret" not in text


@pytest.mark.parametrize("blank", ["", " "])
def test_an_empty_variable_is_not_set(start_server, schnapps, blank):
    names = set(re.findall(r"SCHNAPPS_\w+", schnapps("serve", "--help").stdout)) - {"SCHNAPPS_API_KEY"}
    assert {"SCHNAPPS_RETENTION", "SCHNAPPS_DATABASE_URL", "SCHNAPPS_PORT"} <= names
    env = dict.fromkeys(names, blank)
    game = start_server("--port", 0, env=env).new_game()
    assert game["id"] in schnapps("export", env=env).stdout


def test_the_variable_of_a_kubernetes_service_is_not_a_port(schnapps):
    """Without it the port would be 8080, which a test may not take. The refusal of the host names it."""
    serve = ("serve", "--host", "")
    assert ":8080:" in schnapps(*serve, env={"SCHNAPPS_PORT": "tcp://127.0.0.1:80"}, code=1).stderr
    assert "--port" in schnapps(*serve, env={"SCHNAPPS_PORT": "eighty"}, code=2).stderr


def test_a_server_that_cannot_start_says_why(start_server, schnapps, tmp_path):
    server = start_server()
    game = server.new_game()
    assert "schnapps-data is in use by another schnapps process" in schnapps("serve", "--port", 0, code=1).stderr
    assert "Choose another --host or --port" in schnapps("--port", server.port, "--data", "other", code=1).stderr
    (tmp_path / "file").touch()
    assert "Not a directory" in schnapps("serve", "--port", 0, "--data", "file", code=1).stderr
    assert server.act(game).ok()["version"] == 2
    assert game["id"] in schnapps("export").stdout


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_signal_closes_idle_connections_and_lets_a_running_request_finish(start_server, store_flags, how):
    server = start_server(*store_flags)
    game = server.new_game()
    idle = server.connect()
    idle.request("GET", "/health")
    idle.getresponse().read()
    body = json.dumps({"action": game["legal_actions"][0]}).encode()
    head = f"POST /v1/games/{game['id']}/actions HTTP/1.1\r\nHost: test\r\nContent-Length: {len(body)}\r\n"
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection, connection.makefile() as reply:
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert "100 Continue" in reply.readline() + reply.readline()
        server.process.send_signal(how)
        wait_until(lambda: "stopping" in server.log)
        assert idle.sock.recv(1) == b""
        idle.close()
        connection.sendall(body)
        assert "200 OK" in reply.readline()
    assert server.stop(how) == 0
    assert server.start().fetch(game).ok()["version"] == 2


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can change a running process's limits")
@pytest.mark.parametrize("restart", [False, True])
def test_a_store_that_cannot_write_answers_503_until_it_is_reopened(start_server, restart):
    server = start_server()
    finished, game, start_key = server.play_until(server.new_game()), server.new_game(), uuid4()
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited[1]))

    answers = [server.act(game, key="k"), server.fetch(game), server.fetch(finished), server.get("/health")]
    for answer in [*answers, server.post("/v1/games", key=start_key)]:
        assert "same Idempotency-Key" in answer.problem(503, "store_unavailable")["detail"]
        assert answer.headers["Retry-After"] == "1"
    assert server.metric("schnapps_store_up") == 0
    assert server.metric('schnapps_store_errors_total{operation="replace"}') == 1
    wait_until(lambda: "cannot be reopened yet" in server.log)
    assert "File too large" in server.log

    if restart:
        assert server.stop() == 0
        server.start()
    else:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        wait_until(lambda: server.get("/health").status == 200)
    assert server.fetch(finished).ok() == finished
    played = server.act(game, key="k").ok()
    assert played["version"] == 2
    server.post("/v1/games", key=start_key).ok(201)
    server.kill()
    assert server.start().fetch(game).ok() == played


def test_games_expire_only_with_a_retention_time(start_server, store_flags, schnapps):
    server = start_server(*store_flags)
    fresh = server.new_game()
    server.stop()
    line = json.loads(schnapps("export", *store_flags).stdout)
    idle, revived = fresh | {"id": "a" * 32}, fresh | {"id": "b" * 32}
    old = [json.dumps(line | {"id": game["id"], "updated": line["updated"] - 40 * 86400}) for game in (idle, revived)]
    schnapps("import", *store_flags, input="\n".join(old))
    server.start().act(revived).ok()
    server.fetch(idle).ok()
    server.stop()

    server = start_server(*store_flags, "--retention", "30d")
    wait_until(lambda: server.metric("schnapps_games_expired_total") == 1)
    assert [server.fetch(game).status for game in (idle, revived, fresh)] == [404, 200, 200]


@pytest.mark.parametrize("flag", ["--retention", "--keep-alive", "--send-timeout"])
@pytest.mark.parametrize("time", ["30", "0s", "soon"])
def test_an_unclear_time_is_refused(schnapps, flag, time):
    assert flag in schnapps("serve", "--port", 0, flag, time, code=2).stderr


def test_logs_are_structured_and_neither_they_nor_metrics_hold_a_secret(start_server, store_flags):
    server, key = start_server(*store_flags, "--log-level", "trace", "--log-format", "json"), uuid4()
    game = server.post("/v1/games", EASY_GAME, key=key).ok(201)
    server.act(game).ok()
    server.act(game, "not\nan action").ok(422)
    for path in f"/v1/games/{game['id']}/nothing", f"/{game['id']}", f"/v1/games/{game['id']}?{game['id']}=1":
        assert server.get(path).status in (404, 422)
    metrics = server.get("/metrics").body.decode()
    server.stop()
    lines = [json.loads(line) for line in server.log.splitlines()]
    expected = {"method": "POST", "route": "/v1/games/{id}/actions", "status": 422, "code": "invalid_request"}
    assert any((expected | {"game": game["id"][:8]}).items() <= line.items() for line in lines)
    for secret in game["id"][8:], key, str(list(bytes.fromhex(game["id"])))[1:-1]:
        assert secret not in server.log + metrics


def test_metrics_count_requests_thinking_and_the_store(start_server):
    server = start_server()
    moves = server.play_until(server.new_game())["version"] - 1
    labels = '{method="POST",route="/v1/games/{id}/actions",status="200"}'
    assert server.metric(f"schnapps_requests_total{labels}") == moves
    assert server.metric(f"schnapps_request_seconds_count{labels}") == moves
    assert server.metric('schnapps_store_seconds_count{operation="replace"}') == moves
    assert server.metric('schnapps_think_seconds_count{lane="quick"}') == moves + 1
    server.new_game(level="master")
    assert server.metric('schnapps_queue_seconds_count{lane="master"}') == 1
    assert server.metric('schnapps_think_seconds_sum{lane="quick"}') > 0
    assert server.metric("schnapps_store_up") == 1
