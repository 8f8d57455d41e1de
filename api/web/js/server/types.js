// The parts of the API's JSON that the table reads. tests/browser/test_table_types.py checks them against
// the OpenAPI document, which describes all of it.

/**
 * @typedef {"C" | "D" | "H" | "S"} Suit
 * @typedef {"A" | "T" | "K" | "Q" | "J"} Rank
 * @typedef {`${Rank}${Suit}`} Card
 * @typedef {`play:${Card}` | `marry:${Card}` | "exchange" | "close"} Action
 * @typedef {"you" | "computer"} Side
 * @typedef {Record<Side, number>} BySide
 * @typedef {"random" | "beginner" | "intermediate" | "expert" | "master"} Level
 * @typedef {"snaps" | "austrian" | "sharp"} Preset
 * @typedef {{ level: Level, target: 7 | 9, rules: Preset }} Settings
 * @typedef {{ leader: Side, cards: [Card, Card], winner: Side }} Trick
 * @typedef {{ action: Action, value: number, exact: boolean, margin: number }} ActionValue
 */

/**
 * @typedef {object} View
 * @property {number} deal
 * @property {Card[]} hand
 * @property {Suit} trump
 * @property {Card | null} face_up
 * @property {number} face_down
 * @property {Card | null} led
 * @property {Side | null} closed_by
 * @property {number | null} stake
 * @property {BySide} points
 * @property {BySide} pending
 * @property {number} computer_cards
 * @property {Card[]} known
 * @property {Trick[]} tricks
 */

/**
 * @typedef {object} DealResult
 * @property {number} deal
 * @property {Side} winner
 * @property {number} game_points
 * @property {"reached_66" | "last_trick" | "close_failed"} reason
 * @property {Side | null} closed_by
 * @property {BySide} points
 * @property {BySide} score
 * @property {Trick | null} last_trick
 */

/**
 * @typedef {{ version: number } & (
 *   | { type: "deal_started", deal: number, leader: Side, hand: Card[], trump: Suit, face_up: Card }
 *   | { type: "exchanged", by: Side, gave: Card, took: Card }
 *   | { type: "closed", by: Side, stake: number }
 *   | { type: "married", by: Side, cards: [Card, Card], value: number, points: BySide, pending: BySide }
 *   | { type: "played", by: Side, card: Card }
 *   | ({ type: "trick_won", points: BySide, pending: BySide } & Trick)
 *   | { type: "drew", by: Side, card: Card | null, face_down: number }
 *   | ({ type: "deal_ended" } & DealResult)
 *   | { type: "match_ended", winner: Side }
 *   | { type: "undone" }
 * )} GameEvent
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {Side | null} winner
 * @property {BySide} score
 * @property {Level} level
 * @property {number} target
 * @property {Preset | object} rules
 * @property {boolean} assisted
 * @property {boolean} can_undo
 * @property {View} view
 * @property {Action[]} legal_actions
 * @property {{ action: Action, rule: string }[]} refusals
 * @property {GameEvent[]} events
 */

/**
 * @typedef {object} Decision
 * @property {View} view
 * @property {Card[]} computer_hand
 * @property {Action} played
 * @property {Action} best
 * @property {number} loss
 * @property {boolean} exact
 * @property {number} margin
 * @property {boolean} mistake
 * @property {ActionValue[]} actions
 */

/**
 * @typedef {{ version: number, actions: ActionValue[] }} Hint
 * @typedef {{ decisions: Decision[] }} Review
 */

export {};
