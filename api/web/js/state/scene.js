// What lies on the table at one moment. Events move the cards; nothing here judges a move.

import { PACK_SIZE } from "../server/notation.js";

/** @import { BySide, Card, Game, GameEvent, Party, SeenView, Side, View } from "../server/types.js" */

/**
 * @typedef {object} Moment
 * @property {{ by: Side, card: Card }[]} trick The cards in the middle.
 * @property {BySide} score
 * @property {Record<string, number>} [marriage_points] By suit, once the server has said.
 * @property {number} version The turn that it belongs to.
 * @property {Scene | null} before The scene at the player's previous decision, for an undo.
 *
 * @typedef {Omit<View, "led" | "leader" | "dealt_face_up" | "moves"> & Moment} Scene
 */

/**
 * The scene at one of the player's decisions.
 * @param {Pick<Game, "view" | "score" | "version">} game
 * @param {Scene | null} before
 * @returns {Scene}
 */
export function sceneOf({ view, score, version }, before = null) {
  return { ...view, trick: view.led ? [{ by: "computer", card: view.led }] : [], score, version, before };
}

export const NOTHING = { you: 0, computer: 0 };

/** At the table an opponent takes the computer's seat. @param {Party} party @returns {Side} */
export const seatOf = (party) => (party === "you" ? "you" : "computer");

/**
 * The scene at the player's decision in a deal that is no part of a match.
 * @param {SeenView} view
 * @returns {Scene}
 */
export function sceneOfSeen(view) {
  const { points, pending, closed_by, tricks, led } = view;
  return {
    ...view,
    deal: 1,
    points: { you: points.you, computer: points.opponent },
    pending: { you: pending.you, computer: pending.opponent },
    closed_by: closed_by && seatOf(closed_by),
    computer_cards: view.opponent_cards,
    tricks: tricks.map(({ leader, cards, winner }) => ({ leader: seatOf(leader), cards, winner: seatOf(winner) })),
    trick: led ? [{ by: "computer", card: led }] : [],
    score: NOTHING,
    version: 0,
    before: null,
  };
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @returns {Scene}
 */
export function after(scene, event) {
  const { version } = event;
  if (event.type === "undone") return { ...(scene.before ?? scene), version };
  return { ...scene, ...changes(scene, event), version, before: version === scene.version ? scene.before : scene };
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @returns {Partial<Scene>}
 */
function changes(scene, event) {
  switch (event.type) {
    case "deal_started": {
      const { deal, hand, trump, face_up } = event;
      const face_down = PACK_SIZE - 2 * hand.length - 1;
      const dealt = { deal, hand, trump, face_up, face_down, computer_cards: hand.length, known: [] };
      return { ...dealt, trick: [], tricks: [], closed_by: null, stake: null, points: NOTHING, pending: NOTHING };
    }
    case "exchanged":
      return { ...holding(scene, event.by, [event.gave], [event.took]), face_up: event.gave };
    case "closed":
      return { closed_by: event.by, stake: event.stake };
    case "married":
      return { ...holding(scene, event.by, event.cards, event.cards), points: event.points, pending: event.pending };
    case "played":
      return { ...holding(scene, event.by, [event.card], []), trick: [...scene.trick, event] };
    case "trick_won":
      return { trick: [], tricks: [...scene.tricks, event], points: event.points, pending: event.pending };
    case "drew": {
      const face_up = event.card === scene.face_up ? null : scene.face_up;
      return { ...holding(scene, event.by, [], [event.card]), face_down: event.face_down, face_up };
    }
    case "deal_ended":
      return { points: event.points, score: event.score };
    default:
      return {};
  }
}

/**
 * A side's cards after it has given and taken these.
 * @param {Scene} scene
 * @param {Side} side
 * @param {Card[]} gave
 * @param {(Card | null)[]} took Null for a card that the player did not see.
 * @returns {Partial<Scene>}
 */
function holding(scene, side, gave, took) {
  /** @param {Card[]} cards */
  const changed = (cards) => [...cards.filter((card) => !gave.includes(card)), ...took.flatMap((card) => card ?? [])];
  if (side === "you") return { hand: changed(scene.hand) };
  return { known: changed(scene.known), computer_cards: scene.computer_cards - gave.length + took.length };
}
