// Draws what the player only looks at: the computer's cards, the talon, the trick and the scores.

import { drawSuit } from "../cards/art.js";
import { backs, layCards, sorted, unseen } from "../cards/cards.js";
import { byId, fill, html, set } from "../dom.js";
import { preference } from "../state/storage.js";
import { cardList, cardName, suitName, words } from "../words/language.js";

/** @import { Game, Side } from "../server/types.js" */
/** @import { Scene } from "../state/scene.js" */

/** @param {Scene} scene @param {Game} game */
export function drawFelt(scene, game) {
  const hidden = scene.computer_cards - scene.known.length;
  layCards(byId("theirs"), [...backs("theirs", hidden), ...sorted(scene.known, scene.trump)]);
  set(byId("theirs"), { "aria-label": words().computerHolds(scene.computer_cards, cardList(scene.known)) });
  drawTalon(scene);
  const played = scene.trick.map(({ card }) => card);
  for (const [index, [, card]] of layCards(byId("trick"), played).entries()) card.dataset.by = scene.trick[index]?.by;
  for (const side of /** @type {const} */ (["computer", "you"])) {
    layCards(byId(`pile-${side}`), backs(side, scene.tricks.filter(({ winner }) => winner === side).length));
    drawPlate(side, scene, game);
  }
  const { rules, assisted } = game;
  const preset = typeof rules === "string" ? words().choices.rules[rules][0] : words().customRules;
  byId("standing").textContent = [words().deal(scene.deal), preset, ...(assisted ? [words().assisted] : [])].join(
    " · ",
  );
}

/** @param {Scene} scene */
function drawTalon({ trump, face_up, face_down, closed_by, stake }) {
  const { talon } = words();
  const stack = backs("talon", Math.ceil(face_down / 2));
  const crosswise = face_up && (closed_by ? "back-closed" : face_up);
  for (const [slot, card] of layCards(byId("talon"), crosswise ? [crosswise, ...stack] : stack)) {
    card.classList.toggle("crosswise", slot === crosswise);
  }
  const state = closed_by ? talon.closed[closed_by](stake ?? 0) : face_up ? talon.left(face_down + 1) : talon.usedUp;
  set(byId("talon"), {
    "aria-label": talon.name + (face_up && !closed_by ? `, ${talon.faceUp(cardName(face_up))}` : ""),
  });
  const sign = html("span", { class: "token" }, drawSuit(trump, preference("pack")), unseen(suitName(trump)));
  fill(byId("talon-caption"), html("strong", {}, words().trump, sign), html("span", {}, state));
  byId("talon-caption").classList.toggle("closed", closed_by !== null);
}

/** @param {Side} side @param {Scene} scene @param {Game} game */
function drawPlate(side, { points, pending, score }, { level, target }) {
  const needed = Math.max(score[side], 0);
  const beads = Array.from({ length: target }, (_, index) => html("i", { class: index < needed && "left" }));
  const plate = byId(`plate-${side}`);
  plate.style.setProperty("--points", String(points[side]));
  fill(
    plate,
    html(
      "h2",
      {},
      words().sides[side],
      side === "computer" && html("small", {}, ` ${words().choices.level[level][0]}`),
    ),
    html(
      "p",
      { class: "total" },
      html("b", { class: "points" }, String(points[side])),
      pending[side] > 0
        ? html("span", { class: "pending" }, ` +${pending[side]} `, html("small", {}, words().pending))
        : html("small", {}, ` ${words().points}`),
    ),
    html(
      "p",
      { class: "needs" },
      html("span", {}, `${words().needs} `, html("b", {}, String(needed))),
      html("span", { class: "beads", "aria-hidden": true }, ...beads),
    ),
  );
}
