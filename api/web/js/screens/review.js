// The coach's review of a finished deal, one decision at a time, with the computer's cards shown.

import { byId, reconcile, html, set } from "../dom.js";
import { sceneOf } from "../state/scene.js";
import { actionName, certainty, decimal, words } from "../words/language.js";

/** @import { BySide, Decision } from "../server/types.js" */
/** @import { Choice } from "./hand.js" */

/** @param {Decision} decision */
function gradeOf({ actions, loss, mistake }) {
  if (actions.length === 1) return "forced";
  return mistake ? "mistake" : loss > 0 ? "close" : "best";
}

export class Review {
  #decisions;
  #index = 0;

  /** @param {[Decision, ...Decision[]]} decisions */
  constructor(decisions) {
    this.#decisions = decisions;
  }

  get #decision() {
    return this.#decisions[this.#index] ?? this.#decisions[0];
  }

  /** @param {number} index */
  goTo(index) {
    if (index in this.#decisions) this.#index = index;
  }

  /** @param {number} steps */
  step(steps) {
    this.goTo(this.#index + steps);
  }

  /** @param {BySide} score */
  scene(score) {
    const { view, computer_hand } = this.#decision;
    return sceneOf({ view: { ...view, known: computer_hand }, score, version: 0 });
  }

  /** @returns {Choice} */
  choice() {
    const { actions, played } = this.#decision;
    return { legal: actions.map(({ action }) => action), live: false, offer: null, values: actions, taken: played };
  }

  verdict() {
    const decision = this.#decision;
    const { played, best, loss } = decision;
    const { review } = words();
    const judged = review.verdicts[gradeOf(decision)](actionName(best), decimal(loss), certainty(decision));
    return `${review.choice(actionName(played))} ${judged}`;
  }

  drawSteps() {
    const keys = this.#decisions.map((_, index) => String(index));
    const steps = reconcile(byId("steps"), keys, () => html("button", { "data-control": "step" }));
    for (const [index, [, button]] of steps.entries()) {
      const grade = gradeOf(this.#decisions[index] ?? this.#decision);
      button.textContent = String(index + 1);
      set(button, {
        class: grade,
        "aria-label": `${index + 1}: ${words().review.grades[grade]}`,
        "aria-current": index === this.#index && "step",
      });
    }
    set(byId("previous"), { "aria-disabled": this.#index === 0 && "true" });
    set(byId("next"), { "aria-disabled": this.#index === steps.length - 1 && "true" });
  }
}
