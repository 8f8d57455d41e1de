// The end of a deal or of the match, and the look at the last trick.

import { cardRow } from "../cards/cards.js";
import { html } from "../dom.js";
import { words } from "../words/language.js";

/** @import { DealResult, Side, Trick } from "../server/types.js" */

/** Both cards, each under the name of who played it. @param {Trick} trick */
export function trickFigure({ leader, cards, winner }) {
  const plays = cards.map((card, index) => {
    const side = (index === 0) === (leader === "you") ? "you" : "computer";
    return html(
      "div",
      { class: side === winner && "won" },
      html("span", {}, words().sides[side]),
      cardRow([card], "single"),
    );
  });
  return html("figure", { class: "last-trick" }, ...plays, html("figcaption", {}, words().lastTrickTo[winner]));
}

/**
 * @param {DealResult} result
 * @param {Side | null} champion Who won the match, if this deal ended it.
 * @param {boolean} assisted
 */
export function resultPanel(
  { deal, winner, game_points, reason, closed_by, points, score, last_trick },
  champion,
  assisted,
) {
  const { result, sides } = words();
  /** @param {string} name @param {(side: Side) => number} figure */
  const row = (name, figure) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", {}, String(figure("you"))),
      html("td", {}, String(figure("computer"))),
    );
  const heads = [sides.you, sides.computer].map((name) => html("th", { scope: "col" }, name));
  const why = reason === "reached_66" && closed_by === winner ? "close_won" : reason;
  /** @param {string} control @param {string} label @param {string} [style] */
  const button = (control, label, style) => html("button", { "data-control": control, class: style }, label);
  return html(
    "div",
    { class: champion ? "panel champion" : "panel", "data-winner": winner },
    html("p", { class: "kicker" }, words().deal(deal), assisted && ` · ${words().assisted}`),
    html("h2", { id: "result-title" }, champion ? result.match[champion] : result.deal[winner]),
    html(
      "p",
      { id: "result-reason" },
      result.reasons[why][winner],
      " ",
      html("b", { class: "award" }, result.award[winner](game_points)),
    ),
    last_trick && trickFigure(last_trick),
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), ...heads)),
      html(
        "tbody",
        {},
        row(result.points, (side) => points[side]),
        row(result.needed, (side) => Math.max(score[side], 0)),
      ),
    ),
    html(
      "div",
      { class: "buttons" },
      champion ? button("start", result.again, "primary") : button("continue", result.next, "primary"),
      button("review", words().review.open),
    ),
  );
}
