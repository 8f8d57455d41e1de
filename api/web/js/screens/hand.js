// Draws what the player chooses from: the hand, and the buttons for marrying, exchanging and closing.

import { cardToken, layCards, sorted, unseen } from "../cards/cards.js";
import { byId, fill, html, reconcile, set } from "../dom.js";
import { cardOf } from "../server/notation.js";
import { actionName, decimal, words } from "../words/language.js";

/** @import { Action, ActionValue, Card } from "../server/types.js" */
/** @import { Scene } from "../state/scene.js" */

/**
 * @typedef {object} Choice
 * @property {Action[] | null} legal Null while it is not the player's turn.
 * @property {boolean} live False in the review, where the choice is only looked at.
 * @property {Card | null} offer A card of a marriage, picked up but not yet led.
 * @property {ActionValue[]} values The coach's figures, best first.
 * @property {Action | null} taken The action sent, or in the review the one played.
 */

/** @param {Scene} scene @param {Choice} choice */
export function drawHand(scene, choice) {
  const { legal, live, offer } = choice;
  for (const [card, button] of layCards(byId("hand"), sorted(scene.hand, scene.trump), "button")) {
    /** @type {Action} */
    const action = `play:${card}`;
    const allowed = legal?.includes(action) ?? false;
    set(button, {
      "data-action": live && card !== offer && action,
      "aria-disabled": !(live && allowed) && "true",
      "aria-expanded": live && legal?.includes(`marry:${card}`) && String(card === offer),
    });
    button.classList.toggle("dimmed", legal !== null && !allowed);
    appraise(button, action, choice);
  }
  drawCalls(choice);
}

/** @param {Choice} choice */
function drawCalls(choice) {
  const { legal, live, offer } = choice;
  /** @type {Action[]} */
  const calls = offer
    ? [`marry:${offer}`, `play:${offer}`]
    : (legal ?? []).filter((action) => !action.startsWith("play"));
  for (const [action, button] of reconcile(byId("calls"), calls, () => html("button", { class: "call" }))) {
    const card = cardOf(action);
    const marries = action.startsWith("marry");
    const label = !card ? actionName(action) : marries ? words().marry : words().leadOnly;
    // Replacing the label between a press and its release would lose the click.
    const content = html("span", {}, label, card && marries && cardToken(card));
    if (!button.firstChild?.isEqualNode(content)) fill(button, content);
    set(button, { "data-action": live && action, "aria-disabled": !live && "true" });
    button.classList.toggle("primary", live && marries);
    appraise(button, action, choice);
  }
}

/**
 * Marks a control with the coach's figure for its action.
 * @param {HTMLElement} button
 * @param {Action} action
 * @param {Choice} choice
 */
function appraise(button, action, { values, taken, live }) {
  const value = values.find((entry) => entry.action === action)?.value;
  const best = value !== undefined && value === values[0]?.value;
  button.classList.toggle("best", best);
  button.classList.toggle("taken", action === taken);
  for (const mark of button.querySelectorAll(".value, .played")) mark.remove();
  if (value === undefined) return;
  button.append(html("span", { class: "value" }, unseen(best ? words().best : ""), decimal(value, "exceptZero")));
  if (!live && action === taken) button.append(html("span", { class: "played" }, ` ${words().review.played}`));
}

/**
 * Lets the arrow keys, Home and End move among the cards.
 * @param {KeyboardEvent} event
 */
export function moveInHand(event) {
  const cards = [...byId("hand").querySelectorAll("button")];
  const here = cards.findIndex((card) => card === document.activeElement);
  const there = { ArrowLeft: here - 1, ArrowRight: (here + 1) % cards.length, Home: 0, End: -1 }[event.key];
  if (there === undefined || here < 0) return;
  event.preventDefault();
  cards.at(there)?.focus();
}
