"""How the page is served, its languages and packs, and the rules page."""

import pytest
from harness import ROOT
from playwright.sync_api import expect
from table_page import find_game

WEB = ROOT / "api/web"


def test_every_file_is_served_under_a_strict_policy(server):
    files = [file for file in WEB.rglob("*") if file.suffix in (".html", ".css", ".js", ".svg")]
    assert WEB / "js/main.js" in files
    for file in files:
        path = "/" if file.name == "index.html" else f"/web/{file.relative_to(WEB).as_posix()}"
        answer = server.get(path)
        assert answer.body == file.read_bytes(), f"{path}: build again"
        policy = dict(part.split(maxsplit=1) for part in answer.headers["Content-Security-Policy"].split(";"))
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'", "'script'"}
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert server.get(path, headers={"If-None-Match": answer.headers["ETag"]}).status == 304
    assert server.get("/", headers={"If-None-Match": '"older"'}).status == 200
    server.get("/web/../Cargo.toml").problem(404, "not_found")


@pytest.mark.parametrize(
    ("locale", "code", "play"), [("hr-HR", "hr", "Igraj"), ("de-AT", "de", "Spielen"), ("fr-FR", "en", "Play")]
)
def test_the_language_is_the_browsers_and_the_rules_are_in_it(open_table, locale, code, play):
    table = open_table(locale=locale, screen="phone")
    expect(table("html")).to_have_attribute("lang", code)
    expect(table("[data-control=start]")).to_have_text(play)
    expect(table("[data-text]:empty, [data-label]:not([aria-label])")).to_have_count(0)
    table.press('a[href="#rules"]')
    expect(table("#rules")).to_contain_text("66")
    assert table.page.evaluate("document.documentElement.scrollWidth") == 360
    table.check_accessible()
    table.page.go_back()
    expect(table("#lobby")).to_be_visible()


def test_language_and_pack_change_in_the_middle_of_a_deal_and_are_kept(open_table, server):
    game = find_game(server, lambda game: "QD" in game["view"]["hand"])
    table = open_table(game)
    card = table('[data-action="play:QD"]')
    expect(card).to_have_accessible_name("queen of diamonds")
    table("#language").select_option("de")
    expect(card).to_have_accessible_name("Karo-Dame")
    table.control("settings")
    table.press("#settings-pack-german")
    table.check_accessible()
    table.control("dismiss")
    table.reload()
    expect(card).to_have_accessible_name("Schelle-Ober")
    table("#language").select_option("hr")
    expect(card).to_have_accessible_name("dama bundeva")
    table.check_shows(game)


def test_every_card_of_both_packs_has_all_its_drawings(open_table):
    missing = open_table().page.evaluate("""async () => {
        const { drawFace } = await import("./web/js/cards/art.js");
        const faces = ["french", "german"].flatMap((pack) =>
            [..."ATKQJ"].flatMap((rank) => [..."CDHS"].map((suit) => drawFace(rank + suit, pack, rank))));
        const uses = [document, ...faces].flatMap((root) => [...root.querySelectorAll("use")]);
        return uses.map((use) => use.getAttribute("href")).filter((id) => !document.querySelector(`#art ${id}`));
    }""")
    assert missing == []
