// A finished deal as a row of pictures for the review: one for each move.

import { cardOf } from "../server/notation.js";
import { NOTHING, sceneOf, sceneOfSeen, seatOf } from "./scene.js";

/** @import * as Wire from "../server/types.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Sequel What came of a decision, up to the next one.
 * @property {Wire.Trick[]} tricks
 * @property {{ winner: Wire.Side, game_points: number } | null} result
 */

/**
 * @typedef {object} Frame
 * @property {number} move Its number among both sides' moves, from 1.
 * @property {Wire.Action} action
 * @property {Scene} scene Before the player's move, or with the computer's on the table.
 * @property {Wire.Card[] | null} theirs All the other side's cards, if they are known.
 * @property {((Wire.Decision | Wire.PlayDecision) & Sequel) | null} decision Null for the computer's move.
 * @property {Wire.GameEvent[]} events What the computer's move did.
 */

/**
 * @param {(Wire.Decision | Wire.PlayDecision)[]} decisions
 * @param {Sequel["result"]} result
 * @returns {Frame[]}
 */
function decisionFrames(decisions, result) {
  const scenes = decisions.map(({ view }) =>
    "deal" in view ? sceneOf({ view, score: NOTHING, version: 0 }) : sceneOfSeen(view),
  );
  return decisions.map((decision, index) => {
    const [scene, next] = [/** @type {Scene} */ (scenes[index]), scenes[index + 1]];
    return {
      move: decision.view.moves.length + 1,
      action: decision.played,
      scene,
      theirs: "computer_hand" in decision ? decision.computer_hand : decision.opponent_hand,
      decision: { ...decision, tricks: next?.tricks.slice(scene.tricks.length) ?? [], result: next ? null : result },
      events: [],
    };
  });
}

/** @param {Wire.PlayReview} review */
export function framesOfAccount({ decisions, result }) {
  return decisionFrames(decisions, result && { ...result, winner: seatOf(result.winner) });
}

/** @param {Wire.Review} review @param {Wire.OpenDeal} deal */
export function framesOfDeal({ decisions, result }, { dealt, steps }) {
  const own = decisionFrames(decisions, result);
  // The last decision knows the stake, and every one the trumps.
  const known = own.at(-1)?.scene;
  if (!known) return [];
  const start = { ...dealt, points: NOTHING, pending: NOTHING };
  return steps.map(
    (step, index) =>
      own.find(({ move }) => move === index + 1) ?? computerFrame(index + 1, steps[index - 1] ?? start, step, known),
  );
}

/**
 * @param {number} move
 * @param {Wire.CardPlaces & Pick<Wire.DealStep, "points" | "pending">} before
 * @param {Wire.DealStep} step
 * @param {Scene} known
 * @returns {Frame}
 */
function computerFrame(move, before, step, known) {
  const { action, closed_by, points, pending } = step;
  const card = cardOf(action);
  // After an answer the cards are gathered and others drawn, so the picture is of the moment before that.
  const { hands, talon, face_up } = before.led ? before : step;
  const theirs = hands.computer.filter((held) => !before.led || held !== card);
  /** @type {Scene["trick"]} */
  const trick = before.led ? [{ by: "you", card: before.led }] : [];
  if (card && !theirs.includes(card)) trick.push({ by: "computer", card });
  const table = { hand: hands.you, face_up, face_down: talon.length, closed_by, points, pending, trick };
  const scene = { ...known, ...table, computer_cards: theirs.length };
  return { move, action, scene, theirs, decision: null, events: eventsOf(before, step, known.stake ?? 0) };
}

/**
 * @param {Parameters<typeof computerFrame>[1]} before
 * @param {Wire.DealStep} step
 * @param {number} stake
 * @returns {Wire.GameEvent[]}
 */
function eventsOf(before, { action, points, pending, taken, face_up }, stake) {
  const common = /** @type {const} */ ({ by: "computer", version: 0, points, pending });
  const card = cardOf(action);
  if (!card) {
    const swap = face_up && before.face_up && action === "exchange" && { gave: face_up, took: before.face_up };
    return [swap ? { ...common, type: "exchanged", ...swap } : { ...common, type: "closed", stake }];
  }
  /** @type {Wire.GameEvent} */
  const played = { ...common, type: "played", card };
  if (before.led) {
    const winner = taken.you.includes(card) ? "you" : "computer";
    return [played, { ...common, type: "trick_won", leader: "you", cards: [before.led, card], winner }];
  }
  const value = points.computer + pending.computer - before.points.computer - before.pending.computer;
  return action.startsWith("marry") ? [{ ...common, type: "married", cards: [card, card], value }] : [played];
}
