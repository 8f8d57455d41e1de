// The table screen: what the player's clicks and keys do, and what is drawn for the match as it stands.

import { byId, fill, html, set } from "../dom.js";
import * as api from "../server/api.js";
import { cardOf } from "../server/notation.js";
import { Match } from "../state/match.js";
import { actionName, cardName, certainty, decimal, narrate, phrase, words } from "../words/language.js";
import { showTrick } from "./dialogs.js";
import { drawFelt } from "./felt.js";
import { drawHand, moveInHand } from "./hand.js";
import { perform } from "./motion.js";
import { resultPanel, trickFigure } from "./result.js";
import { Review } from "./review.js";

/** @import { Action, ActionValue, Card, Game, GameEvent } from "../server/types.js" */

const LOG_LINES = 30;

/** What the player has picked or asked for at one decision. The next event clears it. */
class Turn {
  /** @type {Card | null} */
  offer = null;
  /** @type {ActionValue[]} */
  values = [];
  /** @type {Action | null} */
  sent = null;
  /** @type {Review | null} */
  review = null;
  /** An answer to the player. A function, so that it follows the language. @type {(() => string) | null} */
  remark = null;
}

export class Table {
  #turn = new Turn();
  /** @type {GameEvent | null} */
  #latest = null;
  #consulting = false;
  #prompted = false;
  #left = new AbortController();

  /**
   * @param {Game} game
   * @param {number} seen
   * @param {(error: unknown) => void} fail
   */
  constructor(game, seen, fail) {
    this.fail = fail;
    this.match = new Match(game, seen, this);
    const { signal } = this.#left;
    byId("table").addEventListener("click", (event) => this.#click(event), { signal });
    byId("table").addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  leave() {
    this.match.leave();
    this.#left.abort();
  }

  /** @param {GameEvent} event @param {() => void} happen */
  perform(event, happen) {
    return perform(event, () => {
      if (this.#left.signal.aborted) return;
      happen();
      this.#turn = new Turn();
      // A draw is plain to see, and would push the trick's sentence off the screen.
      if (event.type !== "drew") this.#latest = event;
      announce(narrate(event));
      this.draw();
    });
  }

  draw() {
    if (this.#left.signal.aborted) return;
    const { game, scene, ready, busy } = this.match;
    const { offer, values, sent, review } = this.#turn;
    const hadFocus = byId("table").contains(document.activeElement);
    const shown = review?.scene(scene.score) ?? scene;
    drawFelt(shown, game);
    drawHand(
      shown,
      review?.choice() ?? {
        legal: ready ? game.legal_actions : null,
        live: true,
        offer,
        values,
        taken: busy ? sent : null,
      },
    );
    review?.drawSteps();
    set(byId("table"), { "aria-busy": busy && "true", "data-mode": review ? "review" : "play" });
    byId("table").classList.toggle("consulting", this.#consulting);
    byId("tools").hidden = review !== null;
    byId("stepper").hidden = review === null;
    set(byId("hint"), { "aria-disabled": !ready && "true" });
    set(byId("undo"), { "aria-disabled": !(ready && game.can_undo) && "true" });
    set(byId("peek"), { "aria-disabled": scene.tricks.length === 0 && "true" });
    this.#drawSaying();
    this.#drawResult();
    if (hadFocus) this.focus();
  }

  /** Puts the focus where the next key is wanted, unless it rests on something that is still there. */
  focus() {
    const active = document.activeElement;
    const lost = !active || !byId("table").contains(active) || active.closest("[hidden], [inert]");
    if (!lost && active !== byId("hand")) return;
    const wanted = ["#result:not([hidden])", "#stepper:not([hidden]) #next", "#hand button:not([aria-disabled])"];
    const target = wanted.flatMap((selector) => document.querySelector(selector) ?? [])[0] ?? byId("hand");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  #drawSaying() {
    const { remark, review } = this.#turn;
    const answer = review?.verdict() ?? remark?.();
    const prompt = this.match.ready && (this.match.game.view.led ? words().yourAnswer : words().yourLead);
    if (prompt && !this.#prompted) announce(prompt);
    this.#prompted = Boolean(prompt);
    byId("saying").classList.toggle("remark", answer !== undefined);
    if (answer) fill(byId("saying"), answer);
    else fill(byId("saying"), this.#latest && narrate(this.#latest), " ", prompt && html("b", {}, prompt));
  }

  #drawResult() {
    const { ending, winner, game } = this.match;
    const panel = ending && !this.#turn.review && resultPanel(ending, winner, game.assisted);
    const result = byId("result");
    // An unchanged panel stays, with the focus in it.
    if (!panel || !result.firstChild?.isEqualNode(panel)) fill(result, panel);
    result.hidden = !panel;
    byId("felt").inert = Boolean(panel);
  }

  /** @param {() => string} remark */
  #say(remark) {
    this.#turn.remark = remark;
    announce(remark());
    this.draw();
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const control = target instanceof Element && target.closest("button, .pile");
    if (!(control instanceof HTMLElement)) return this.#putBack();
    const action = /** @type {Action | undefined} */ (control.dataset.action);
    if (action) return this.#choose(action, control.matches(".card"));
    if (control.ariaDisabled) return;
    switch (control.dataset.control) {
      case "continue":
        return this.match.goOn();
      case "hint":
        return this.#consult(() => this.#showHint());
      case "undo":
        return this.match.undo();
      case "last-trick":
        return this.#peek();
      case "review":
        return this.#consult(() => this.#openReview());
      case "previous":
        return this.#inReview((review) => review.step(-1));
      case "next":
        return this.#inReview((review) => review.step(1));
      case "step":
        return this.#inReview((review) => review.goTo(Number(control.dataset.key)));
      case "done":
        return this.#closeReview();
      default:
        return this.#putBack();
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // The focus moves on to the next card, which a held key would play too.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (event.key === "Escape" && this.#turn.review) this.#closeReview();
    else if (event.key === "Escape") this.#putBack();
    else if (steps && this.#turn.review) this.#inReview((review) => review.step(steps));
    else moveInHand(event);
  }

  /** @param {Action} action @param {boolean} fromHand */
  #choose(action, fromHand) {
    const { ready, game } = this.match;
    if (!ready) return;
    const card = cardOf(action);
    const refusal = game.refusals.find((refused) => refused.action === action);
    if (refusal) return this.#say(() => phrase(words().refusals, refusal.rule) ?? words().notNow);
    if (fromHand && card && game.legal_actions.includes(`marry:${card}`)) {
      this.#turn.offer = card;
      this.#say(() => words().offer(cardName(card)));
      return byId("calls").querySelector("button")?.focus();
    }
    Object.assign(this.#turn, { sent: action, offer: null, remark: null });
    return this.match.act(action);
  }

  /** Puts down a card that was picked up from a marriage. */
  #putBack() {
    const card = byId("hand").querySelector('[aria-expanded="true"]');
    if (!(card instanceof HTMLElement)) return;
    Object.assign(this.#turn, { offer: null, remark: null });
    card.focus();
    this.draw();
  }

  #closeReview() {
    this.#turn.review = null;
    this.draw();
  }

  #peek() {
    const trick = this.match.scene.tricks.at(-1);
    if (trick && !this.#turn.review) showTrick(trickFigure(trick));
  }

  /** Asks the coach one thing at a time. The table stays usable. @param {() => Promise<void>} ask */
  async #consult(ask) {
    if (this.#consulting) return;
    this.#consulting = true;
    this.draw();
    await ask().catch((error) => this.#left.signal.aborted || this.fail(error));
    this.#consulting = false;
    this.draw();
  }

  async #showHint() {
    const values = await this.match.hint();
    const [best] = values;
    if (!best) return;
    this.#turn.values = values;
    this.#say(() => words().advice(actionName(best.action), decimal(best.value, "exceptZero"), certainty(best)));
  }

  async #openReview() {
    const { game, ending } = this.match;
    if (!ending) return;
    const [first, ...rest] = (await api.review(game, ending.deal)).decisions;
    if (!first || this.match.ending !== ending) return;
    this.#turn.review = new Review([first, ...rest]);
    announce(this.#turn.review.verdict());
  }

  /** @param {(review: Review) => void} move */
  #inReview(move) {
    const { review } = this.#turn;
    if (!review) return;
    move(review);
    announce(review.verdict());
    this.draw();
  }
}

/** Tells a screen reader. @param {string} text */
function announce(text) {
  const log = byId("log");
  if (text) log.append(html("p", {}, text));
  if (log.childElementCount > LOG_LINES) log.firstElementChild?.remove();
}
