// What the coach says. In a reason, a name that ends in 0 is the figure after the better move, and in 1 after the worse.

import { gamePoints } from "./table.js";

/** @typedef {(...parts: string[]) => string} Sentence */

export const coach = {
  gamePoints,
  moves: {
    close: "closing",
    exchange: "exchanging",
    marry: /** @type {Sentence} */ ((card) => `the marriage with ${card}`),
  },
  /** @type {Sentence} */
  best: (move) => `Best: ${move}.`,
  /** @type {Sentence} */
  chance: (chance) => `Your chance of winning the deal: ${chance}.`,
  /** @type {Sentence} */
  taker: (card) => `It mostly falls to ${card}.`,
  /** @type {Sentence} */
  line: (moves) => `Best play: ${moves}.`,
  early: " before the talon runs out",
  verdicts: {
    severities: { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" },
    /** @type {Sentence} */
    best: (move) => `${move} was the best move.`,
    /** @type {Sentence} */
    good: (move) => `${move} was a good move.`,
    /** @type {Sentence} */
    slight: (better) => `At most a little was to be gained by ${better}.`,
    /** @type {Sentence} */
    worse: (move, severity) => `${move} was ${severity}.`,
    /** @type {Sentence} */
    better: (move) => `Better: ${move}.`,
    /** @type {Sentence} */
    cost: (loss) => `It gave away ${loss} game points on average.`,
    /** @type {Sentence} */
    matchCost: (loss) => `It gave away ${loss} of the match chance.`,
  },
  attempts: {
    right: "Right!",
    near: "A good move.",
    /** @type {Sentence} */
    wrong: (best) => `Not quite. Best: ${best}.`,
  },
  sequel: {
    then: "Then:",
    /** @type {Record<"you" | "computer", Sentence>} */
    trick: {
      you: (cards) => `you took ${cards}`,
      computer: (cards, other) => `the ${other?.toLowerCase()} took ${cards}`,
    },
    /** @type {Record<"you" | "computer", Sentence>} */
    result: {
      you: (stake) => `you won ${stake}`,
      computer: (stake, other) => `the ${other?.toLowerCase()} won ${stake}`,
    },
  },
  cases: {
    /** @type {(value: number) => string} */
    result: (value) => `${value > 0 ? "wins" : "loses"} ${gamePoints(Math.abs(value))}`,
    /** @type {(count: number, all: number) => string} */
    odds: (count, all) => `${count} time${count === 1 ? "" : "s"} in ${all}`,
    /** @type {Sentence} */
    sure: (result) => `${result} against any defence`,
    /** @type {Sentence} */
    lost: (result) => `${result} against best play`,
    /** @type {Sentence} */
    unless: (result, cards, odds, other) =>
      `${result} unless the talon hides ${oneOf(cards)}, so ${odds}, and otherwise ${other}`,
    /** @type {Sentence} */
    onlyIf: (result, cards, odds, other) =>
      `${result} if the talon hides ${oneOf(cards)}, so only ${odds}, and otherwise ${other}`,
    /** @type {Sentence} */
    each: (result, cards) => `${result} if the talon hides ${oneOf(cards)}`,
  },
  reasons: {
    only_move: "This is the only legal move.",
    all_equal: "All moves are equally good here.",
    wins_at_once: "{better} wins at once, for {stake}.",
    as_good: "This is as good as {better}.",
    too_close: "{better} and {worse} are too close to tell apart.",
    cases: "{better} {cases}. {worse} {worseCases}.",
    guarantee_or_likely:
      "{better} guarantees more ({value0} against {value1}), but going by the opponent’s play {worse} is likely to do better ({likely1} against {likely0}). Neither is a mistake.",
    for_the_match:
      "At this score {better} is right, though it scores no more on average: it wins the match {chance0} of the time, against {chance1} after {worse}.",
    close_makes:
      "Closing now wins {stake}, {chance0} of the time. After {worse} you win that much {chance1} of the time.",
    close_fails:
      "Closing now fails {chance1} of the time, which costs {stake}. After {better} you lose {chance0} of the time.",
    close_caps_loss:
      "Closing will most likely fail, but it limits the loss to {stake}. After {worse} you lose more {chance1} of the time.",
    marriage_called: "{better} shows the {points} now. After {worse} you have it to call only {chance1} of the time.",
    marriage_kept:
      "{better} plays for the marriage in {suit}: you have the {points} to call {chance0} of the time, against {chance1} after {worse}.",
    marriage_denied:
      "{better} guards against the marriage in {suit}: the opponent has it to call {chance0} of the time, against {chance1} after {worse}.",
    exchange_made: "{better} gets you the face-up {card} {chance0} of the time, against {chance1} after {worse}.",
    exchange_denied:
      "{better} guards the face-up {card}: the opponent exchanges for it {chance0} of the time, against {chance1} after {worse}.",
    card_saved:
      "{better} protects your {card}: you lose it{early} {chance0} of the time, against {chance1} after {worse}.",
    card_caught:
      "{better} goes after {card}: you capture it{early} {chance0} of the time, against {chance1} after {worse}.",
    card_kept:
      "{better} saves your {card}: it takes a later trick, or is still yours for the endgame, {chance0} of the time.",
    takes_trick: "{better} takes this trick, with {points} points and the lead. {worse} gives it away.",
    keeps_lead: "{better} wins this trick and keeps the lead {chance0} of the time, against {chance1} after {worse}.",
    gives_less:
      "{better} gives the opponent less in this trick: {points0} points on average, against {points1} after {worse}.",
    trump_control:
      "{better} keeps control of trumps: when the drawing ends, you hold more of them {chance0} of the time, against {chance1} after {worse}.",
    last_draw:
      "{better} plays for the last draw: you get the face-up {card} {chance0} of the time, against {chance1} after {worse}.",
    close_prepared:
      "{better} prepares a close: you go on to close and win {chance0} of the time, against {chance1} after {worse}.",
    close_denied:
      "{better} guards against a close: the opponent closes and wins {chance0} of the time, against {chance1} after {worse}.",
    gets_a_trick:
      "{better} plays for a first trick: you lose 3 game points {chance0} of the time, against {chance1} after {worse}.",
    reaches_33:
      "{better} plays for 33 points: you lose 2 or more game points {chance0} of the time, against {chance1} after {worse}.",
    keeps_under_33:
      "{better} keeps the opponent under 33: you win 2 or more game points {chance0} of the time, against {chance1} after {worse}.",
    ten_guarded:
      "{better} keeps a guard for your {card}: it is left alone under the ace {chance0} of the time, against {chance1} after {worse}.",
    takes_more: "{better} brings you more in this trick: {points0} points on average, against {points1} after {worse}.",
    cap_prepared:
      "{better} lets you limit the loss: a close that fails gets you off with less {chance0} of the time, against {chance1} after {worse}.",
    cap_denied:
      "{better} keeps the opponent from limiting the loss: a close that fails gets them off with less {chance0} of the time, against {chance1} after {worse}.",
    scores_better: "{better} scores better: {value0} game points on average, against {value1} after {worse}.",
    their_close_caps_loss:
      "It closed only to limit its loss to {stake}: playing on would have lost more {chance1} of the time.",
    their_close_to_win: "It closed for {stake}, with a {chance0} chance of making it, from what it could see.",
  },
};

/** @param {string} cards */
function oneOf(cards = "") {
  return cards.includes(" ") ? `one of ${cards}` : cards;
}
