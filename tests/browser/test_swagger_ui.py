"""Swagger UI, as a newcomer uses it."""

import pytest


@pytest.mark.parametrize("api_key", [None, "s3cret"])
def test_the_examples_work_as_they_stand_and_nothing_outside_is_called(chromium, start_server, api_key):
    server = start_server(*(["--api-key", api_key] if api_key else []))
    page, urls = chromium.new_page(), []
    page.on("request", lambda request: urls.append(request.url))
    page.goto(f"{server.url}/docs")
    if api_key:
        page.get_by_role("button", name="Authorize", exact=True).click()
        page.locator(".auth-container input").fill(api_key)
        page.locator(".auth-container button.authorize").click()
        page.locator(".auth-container button.btn-done").click()

    def execute(operation):
        block = page.locator(f"#operations-{operation}")
        block.locator(".opblock-summary-control").click()
        with page.expect_response("**/v1/**") as answered:
            block.get_by_role("button", name="Execute").click()
        block.locator(".live-responses-table").wait_for()
        # A key that was filled in for everyone would give everyone the same game.
        assert "idempotency-key" not in answered.value.request.headers
        assert answered.value.ok, answered.value.text()
        return answered.value.json()

    game = execute("games-start_game")
    assert execute("games-take_action")["id"] == game["id"]
    assert execute("coach-undo")["version"] == 3
    assert execute("analysis-analyse")["actions"][0]["exact"]
    assert execute("analysis-choose_move")["action"]
    assert execute("games-resign")["winner"] == "computer"
    page.close()
    assert [url for url in urls if not url.startswith(server.url)] == []


def test_requests_keep_the_prefix_of_a_proxy(chromium, server):
    def proxy(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/cards/", "/", 1)))

    page = chromium.new_page()
    page.route(f"{server.url}/cards/**", proxy)
    page.goto(f"{server.url}/cards/docs/")
    block = page.locator("#operations-games-start_game")
    block.locator(".opblock-summary-control").click()
    with page.expect_response("**/v1/**") as answered:
        block.get_by_role("button", name="Execute").click()
    assert (answered.value.url, answered.value.status) == (f"{server.url}/cards/v1/games", 201)
    page.close()
