// Puts the coach's codes and figures into sentences. Their cards are marked.

import { capital, decimal, filled, marked, moveName, percent, phrase, suitName, words } from "./language.js";

/** @import { Action, Advice, Explanation, Review, Verdict } from "../server/types.js" */
/** @import { Sequel } from "../state/frames.js" */

/** @typedef {{ face_up: string | null, closed_by: string | null, marriage_points?: Record<string, number> }} Place */
/** @typedef {Advice & { view: Place }} Counsel Advice, with where it was given. */
/** @typedef {{ head?: string, text: string, grade?: string }} Remark */

/** No move stands out. */
const LEVEL = ["only_move", "all_equal"];
/** The move is not shown to be worse than the first. */
const NEAR = ["too_close", "guarantee_or_likely"];

/** @param {NonNullable<Explanation["cases"]>} cases Best result first. */
function inCases(cases) {
  const text = words().coach.cases;
  const [first, second] = cases.map(({ game_points, cards }) => ({
    result: text.result(game_points),
    cards: cards.map(marked).join(" "),
    count: cards.length,
  }));
  if (!first) return undefined;
  if (!second) return (cases[0]?.game_points ?? 0) > 0 ? text.sure(first.result) : text.lost(first.result);
  if (cases.length > 2) {
    const each = cases.map(({ game_points, cards }) =>
      text.each(text.result(game_points), cards.map(marked).join(" ")),
    );
    return each.join("; ");
  }
  const odds = text.odds(first.count, first.count + second.count);
  return first.count >= second.count
    ? text.unless(first.result, second.cards, odds, second.result)
    : text.onlyIf(first.result, first.cards, odds, second.result);
}

/**
 * A reason in the player's language. For a code or a shape of a later release, it is the server's own sentence.
 * @param {Explanation} reason
 * @param {Place} [view] Some chances are counted only while there is a talon to draw from.
 */
export function explain(reason, view) {
  const { code, better, worse, card, taker, suit, points, game_points, chances, amounts, likely_amounts } = reason;
  const { coach } = words();
  /** @type {Record<string, string | number | null | undefined>} */
  const parts = {
    better: better && moveName(better),
    worse: worse && moveName(worse),
    card: card && marked(card),
    suit: suit && suitName(suit),
    points,
    early: view?.face_up && !view.closed_by ? coach.early : "",
    stake: game_points && coach.gamePoints(Math.abs(game_points)),
    cases: reason.cases && inCases(reason.cases),
    worseCases: reason.worse_cases && inCases(reason.worse_cases),
  };
  for (const side of [0, 1]) {
    const [chance, amount, likely] = [chances?.[side], amounts?.[side], likely_amounts?.[side]];
    if (chance !== undefined) parts[`chance${side}`] = percent(chance);
    if (amount !== undefined) parts[`value${side}`] = decimal(amount, "exceptZero");
    if (amount !== undefined) parts[`points${side}`] = decimal(amount, "auto", 1);
    if (likely !== undefined) parts[`likely${side}`] = decimal(likely, "exceptZero");
  }
  const sentence = filled(phrase(coach.reasons, code), parts);
  if (!sentence) return reason.text;
  return taker ? `${sentence} ${coach.taker(marked(taker))}` : sentence;
}

/** How the deal goes on after the better move, where no hidden card has a say in that. @param {Explanation} reason */
export const bestLine = ({ line, card }) =>
  line?.length && !card ? words().coach.line(line.map(moveName).join(" ")) : "";

/** Null if no move stands out. @param {Advice & { best?: Action }} advice */
export function bestOf({ actions: [first], best }) {
  return !first || LEVEL.includes(first.reason.code) ? null : (best ?? first.action);
}

/**
 * A head that ends on a move runs on into a text that begins with it, so that the move is named once.
 * @param {(move: string) => string} headOf
 * @param {Action} action
 * @param {string} text
 */
function headed(headOf, action, text) {
  const move = moveName(action);
  if (!text.startsWith(`${capital(move)} `)) return { head: headOf(move), text };
  return { head: headOf(move).replace(/\.$/, ""), text: text.slice(move.length + 1) };
}

/** @param {Counsel} advice @returns {Remark} */
export function advise(advice) {
  const [first] = advice.actions;
  const best = bestOf(advice);
  if (!first) return { text: "" };
  const text = `${explain(first.reason, advice.view)} ${words().coach.chance(percent(first.win_chance))}`;
  return best ? headed(words().coach.best, best, text) : { text };
}

/** @param {Counsel & { best: Action, reason: Explanation }} puzzle @returns {Remark} */
export const solve = ({ best, reason, view }) => headed(words().coach.best, best, explain(reason, view));

/** @param {Counsel & Verdict} decision */
export function gradeOf({ actions, severity, played, best }) {
  if (actions.length === 1) return "forced";
  return severity ?? (played === best ? "best" : "good");
}

/** @param {Counsel & Verdict} decision @returns {Remark} */
export function judge(decision) {
  const { played, best, loss, match_loss, reason, severity, view } = decision;
  const { verdicts } = words().coach;
  const grade = gradeOf(decision);
  const [name, better] = [capital(moveName(played)), moveName(best)];
  if (LEVEL.includes(reason.code)) return { head: `${name}:`, text: explain(reason, view), grade };
  if (!severity) {
    const head = grade === "best" ? verdicts.best(name) : verdicts.good(name);
    const slight = grade === "good" && !NEAR.includes(reason.code) && verdicts.slight(better);
    return { head, text: [slight, explain(reason, view)].filter(Boolean).join(" "), grade };
  }
  const cost =
    loss >= 0.005 || match_loss === null ? verdicts.cost(decimal(loss)) : verdicts.matchCost(percent(match_loss));
  return {
    head: `${verdicts.worse(name, verdicts.severities[severity])} ${verdicts.better(better)}`,
    text: `${cost} ${explain(reason, view)}`,
    grade,
  };
}

/**
 * What is said of the move that the player has just tried.
 * @param {Counsel & { best: Action }} advice
 * @param {Action} chosen
 * @returns {Remark}
 */
export function judgeAttempt({ actions, best, view }, chosen) {
  const { attempts } = words().coach;
  const { reason } = actions.find(({ action }) => action === chosen) ?? {};
  const text = reason ? explain(reason, view) : "";
  const code = reason?.code ?? "";
  if (chosen === best || chosen === actions[0]?.action || [...LEVEL, "as_good"].includes(code)) {
    return { head: attempts.right, text, grade: "best" };
  }
  if (NEAR.includes(code)) return { head: attempts.near, text, grade: "good" };
  return { ...headed(attempts.wrong, best, text), grade: "mistake" };
}

/** @param {Sequel} sequel @param {boolean} human Whether the other side is not the computer. */
export function sequelOf({ tricks, result }, human) {
  const { sequel, gamePoints } = words().coach;
  const other = human ? words().opponent : words().sides.computer;
  const parts = tricks.map(({ cards, winner }) => sequel.trick[winner](cards.map(marked).join(" "), other));
  if (result) parts.push(sequel.result[result.winner](gamePoints(result.game_points), other));
  return parts.length > 0 ? `${sequel.then} ${parts.join("; ")}.` : "";
}

/** Says so if a close, by either side, was made only to cap the loss. @param {Review} review */
export function motiveOfClose({ opponent_close, decisions }) {
  if (opponent_close?.code === "their_close_caps_loss") return explain(opponent_close);
  const own = decisions.find(({ played }) => played === "close")?.reason;
  return own?.code === "close_caps_loss" && own.better === "close" ? words().result.capped : "";
}
