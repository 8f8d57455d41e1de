// The player's language: names of cards and actions, numbers, and what is said of events.

import { cardOf, rankOf, suitOf } from "../server/notation.js";
import { preference } from "../state/storage.js";
import { de } from "./de/index.js";
import { en } from "./en/index.js";
import { hr } from "./hr/index.js";

/** @import { Action, Card, Game, GameEvent, Suit } from "../server/types.js" */
/** @import { Problem } from "../server/request.js" */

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

/** A card in a sentence, which is drawn as a token and read out by its name. It needs no case ending. @param {Card} card */
export const marked = (card) => `[[${card}]]`;

export const CARD_MARK = /\[\[([ATKQJ][CDHS])\]\]/g;

/** @param {string} text */
export const spoken = (text) => text.replace(CARD_MARK, (_, card) => cardName(card));

/** @param {Action} action */
export function moveName(action) {
  const card = cardOf(action);
  const { moves } = words().coach;
  if (!card) return action === "close" ? moves.close : moves.exchange;
  return action.startsWith("marry") ? moves.marry(marked(card)) : marked(card);
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A template with its parts in place of the names in braces. Undefined if it, or one of its parts, is missing.
 * @param {string | undefined} template
 * @param {Record<string, string | number | null | undefined>} parts
 */
export function filled(template, parts) {
  const names = [...(template?.matchAll(/\{(\w+)\}/g) ?? [])].map(([, name = ""]) => name);
  if (!template || names.some((name) => (parts[name] ?? null) === null)) return undefined;
  return template.replace(/\{(\w+)\}/g, (_, name, at) =>
    at === 0 || template.endsWith(". ", at) ? capital(String(parts[name])) : String(parts[name]),
  );
}

/** @param {Game["rules"]} rules */
export function rulesName(rules) {
  return (typeof rules === "string" && words().choices.rules[rules]?.[0]) || words().customRules;
}

/** The browser's own variety of the language, if it has one, for numbers and dates. */
function locale() {
  const language = preference("language");
  return navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language;
}

/** @param {number} value @param {"auto" | "exceptZero"} signDisplay */
export function decimal(value, signDisplay = "auto", digits = 2) {
  const format = { signDisplay, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(locale(), format).replace("-", "−");
}

/** @param {number} value @param {number} digits */
export const signed = (value, digits) => decimal(value, "exceptZero", digits);

/** @param {number} chance */
export const percent = (chance) => chance.toLocaleString(locale(), { style: "percent" });

/** @param {number} time */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @param {number} time */
export const shortDate = (time) => new Date(time).toLocaleDateString(locale(), { day: "numeric", month: "short" });

/** @param {Problem} problem */
export const problemText = ({ code, message }) => phrase(words().problems, code) ?? words().problem(message);

/**
 * Looks up a name that the server chose, which a later release may have added to.
 * @param {Record<string, string>} phrases
 * @param {string} name
 */
export const phrase = (phrases, name) => (Object.hasOwn(phrases, name) ? phrases[name] : undefined);

/**
 * A sentence for an event; empty if it needs none.
 * @param {GameEvent} event
 * @param {boolean} counting Whether the player counts for themselves, and is not to be told the totals.
 */
export function narrate(event, counting = false) {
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
      return counting ? events.taken[event.winner] : events.trick[event.winner](event.points[event.winner]);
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
