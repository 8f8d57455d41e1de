// What opens over the page: notices, the last trick, and the question for an API key.

import { byId, fill } from "../dom.js";
import { apiKey, saveApiKey } from "../state/storage.js";
import { words } from "../words/language.js";

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {"offline" | "busy" | null} reason Why a request is being repeated, or null once it is through. */
export function showWaiting(reason) {
  const text = reason ? words().waiting[reason] : "";
  if (byId("waiting").textContent !== text) byId("waiting").textContent = text;
}

/** @param {string} text Empty to take the notice away. */
export function showNotice(text) {
  byId("notice").textContent = text;
}

/** @param {HTMLElement} figure */
export function showTrick(figure) {
  fill(byId("peeked"), figure);
  dialog("peek-dialog").showModal();
}

/** The open question, shared by all the requests that wait for it. @type {Promise<boolean> | null} */
let asking = null;

/** Asks for the API key and stores it. False if the player declines. */
export function askForKey() {
  asking ??= new Promise((resolve) => {
    const question = dialog("key-dialog");
    const input = /** @type {HTMLInputElement} */ (byId("key"));
    byId("key-refused").hidden = apiKey() === null;
    input.value = question.returnValue = "";
    question.onclose = () => {
      const given = question.returnValue === "use";
      if (given) saveApiKey(input.value.trim());
      asking = null;
      resolve(given);
    };
    question.showModal();
  });
  return asking;
}
