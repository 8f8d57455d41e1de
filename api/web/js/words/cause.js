// Puts the server's cause of a refusal or a warning into a sentence. Its cards are marked.

import { filled, marked, moveName, phrase, words } from "./language.js";

/** @import { Action, Card, Cause } from "../server/types.js" */

/** Undefined for a code or a fact of a later release. @param {Cause | undefined} cause */
export function causeText(cause) {
  if (!cause) return undefined;
  const { where, codes, places, rules } = words().causes;
  const { line, step, card, drawn, action, place, rule, word, key } = cause.facts;
  const parts = {
    ...cause.facts,
    card: card && marked(/** @type {Card} */ (card)),
    drawn: drawn && marked(/** @type {Card} */ (drawn)),
    action: action && moveName(/** @type {Action} */ (action)),
    place: place && phrase(places, place),
    rule: rule && phrase(rules, rule),
    word: quoted(word),
    key: quoted(key),
  };
  const template = phrase(codes, cause.code);
  const sentence = filled(template, parts);
  return (
    sentence &&
    [line && filled(where.line, parts), step && filled(where.step, parts), sentence].filter(Boolean).join(" ")
  );
}

/** What the player wrote must not pass for a marked card. @param {string | undefined} text */
const quoted = (text) => text?.replaceAll("[[", "[\u2060[");
