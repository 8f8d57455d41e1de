// The player's language: names of cards and actions, numbers, and what is said of events.

import { cardOf, rankOf, suitOf } from "../server/notation.js";
import { preference } from "../state/storage.js";
import { de } from "./de.js";
import { en } from "./en.js";
import { hr } from "./hr.js";

/** @import { Action, Card, GameEvent, Suit } from "../server/types.js" */

export const LANGUAGES = { en, de, hr };

export const words = () => LANGUAGES[preference("language")];

/** @param {Suit} suit */
export const suitName = (suit) => words().packs[preference("pack")].suits[suit];

/** @param {Card} card */
export function cardName(card) {
  return words().card(words().packs[preference("pack")].ranks[rankOf(card)], suitName(suitOf(card)));
}

/** @param {Card[]} cards */
export const cardList = (cards) => cards.map(cardName).join(", ");

/** @param {Action} action */
export function actionName(action) {
  const card = cardOf(action);
  if (!card) return action === "close" ? words().close : words().exchange;
  return action.startsWith("marry") ? words().marriageWith(cardName(card)) : cardName(card);
}

/** @param {number} value @param {"auto" | "exceptZero"} signDisplay */
export function decimal(value, signDisplay = "auto") {
  const format = { signDisplay, minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return value.toLocaleString(preference("language"), format).replace("-", "−");
}

/** @param {{ exact: boolean, margin: number }} figure */
export function certainty({ exact, margin }) {
  if (exact) return words().exact;
  return margin > 0 ? `${words().estimate}, ±${decimal(margin)}` : words().estimate;
}

/**
 * Looks up a name that the server chose, which a later release may have added to.
 * @param {Record<string, string>} phrases
 * @param {string} name
 */
export const phrase = (phrases, name) => (Object.hasOwn(phrases, name) ? phrases[name] : undefined);

/**
 * A sentence for an event; empty if it needs none.
 * @param {GameEvent} event
 */
export function narrate(event) {
  const { events } = words();
  switch (event.type) {
    case "deal_started":
      return events.dealt(event.deal, suitName(event.trump));
    case "exchanged":
      return events.exchanged[event.by](cardName(event.took));
    case "closed":
      return events.closed[event.by];
    case "married":
      return events.married[event.by](event.value, suitName(suitOf(event.cards[0])));
    case "played":
      return events.played[event.by](cardName(event.card));
    case "trick_won":
      return events.trick[event.winner](event.points[event.winner]);
    case "drew":
      return event.card ? events.drew[event.by](cardName(event.card)) : "";
    case "deal_ended":
      return `${words().result.deal[event.winner]}.`;
    case "undone":
      return events.undone;
    default:
      return "";
  }
}
