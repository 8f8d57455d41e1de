// The parts of a card or an action, as the API writes them.

/** @import { Action, Card, Rank, Suit } from "./types.js" */

/** @param {Card} card */
export const rankOf = (card) => /** @type {Rank} */ (card[0]);

/** @param {Card} card */
export const suitOf = (card) => /** @type {Suit} */ (card[1]);

/**
 * The card that an action leads or answers with.
 * @param {Action} action
 */
export const cardOf = (action) => /** @type {Card | undefined} */ (action.split(":")[1]);
