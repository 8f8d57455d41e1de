// Starts the page, and switches between the lobby, the table and the rules.

import { loadArt } from "./cards/art.js";
import { layCards } from "./cards/cards.js";
import { byId, fill, html, set } from "./dom.js";
import { drawChoices } from "./screens/choices.js";
import { askForKey, dialog, showNotice, showWaiting } from "./screens/dialogs.js";
import { drawRules } from "./screens/rules-page.js";
import { Table } from "./screens/table.js";
import * as api from "./server/api.js";
import {
  apiKey,
  bookmark,
  CHOICES,
  onBookmark,
  onPreferences,
  prefer,
  preference,
  saveBookmark,
} from "./state/storage.js";
import { LANGUAGES, phrase, words } from "./words/language.js";

/** @import { Game } from "./server/types.js" */

/** @type {Table | null} */
let table = null;
/** Whether the lobby is wanted; it is not while a stored match loads. */
let inLobby = bookmark() === null;
let starting = false;
const languageMenu = /** @type {HTMLSelectElement} */ (byId("language"));

function draw() {
  document.documentElement.lang = languageMenu.value = preference("language");
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = ["data-text", "data-label"].map((name) =>
      phrase(words().labels, element.getAttribute(name) ?? ""),
    );
    if (text) element.textContent = text;
    if (label) set(element, { "aria-label": label, title: element.matches("button, a") && label });
  }
  const screen = location.hash === "#rules" ? "rules" : inLobby ? "lobby" : table && "table";
  for (const id of ["rules", "lobby", "table"]) byId(id).hidden = id !== screen;
  if (screen === "rules") drawRules();
  drawLobby(screen === "lobby");
  drawChoices(byId("settings"), ["pack", "pace"]);
  table?.draw();
}

/** @param {boolean} shown */
function drawLobby(shown) {
  // Only the screen in view has a start button.
  set(byId("play"), { "data-control": shown && "start", "aria-disabled": starting && "true" });
  if (!shown) return;
  layCards(byId("fan"), ["AS", "TD", "JC", "QH", "KH"]);
  drawChoices(byId("options"), ["level", "target", "rules", "pack"]);
  byId("back-to-table").hidden = !table || table.match.winner !== null;
}

/** Draws another screen, and takes the focus there. */
function turnTo() {
  draw();
  scrollTo(0, 0);
  if (!byId("rules").hidden) byId("rules-title").focus({ preventScroll: true });
  else if (inLobby) byId("play").focus({ preventScroll: true });
  else table?.focus();
}

/** @param {boolean} wanted */
function showLobby(wanted) {
  inLobby = wanted;
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  turnTo();
}

/** @param {unknown} error */
function fail(error) {
  if (!(error instanceof api.Problem)) throw error;
  showNotice(phrase(words().problems, error.code) ?? words().problem(error.message));
  if (error.code === "game_not_found") {
    saveBookmark(null);
    table?.leave();
    table = null;
  }
  if (!table) showLobby(true);
}

/** @param {Game} game @param {number} seen */
function sitDown(game, seen) {
  table?.leave();
  table = new Table(game, seen, fail);
  inLobby = false;
  return table.match;
}

async function start() {
  if (starting) return;
  starting = true;
  draw();
  const settings = { level: preference("level"), target: preference("target"), rules: preference("rules") };
  const game = await api.start(settings).catch(fail);
  starting = false;
  if (!game) return draw();
  const match = sitDown(game, 0);
  // The table must be in view before the first card flies.
  draw();
  void match.begin();
  turnTo();
}

/** Opens the stored match, or catches up with it. */
async function follow() {
  const mark = bookmark();
  if (table && (!mark || mark.id === table.match.game.id)) return table.match.catchUp(mark?.seen);
  if (!mark) return;
  // Another match may begin while this one loads.
  const wanted = () => bookmark()?.id === mark.id;
  const game = await api.load(mark.id, 0).catch((error) => (wanted() ? fail(error) : null));
  if (!game || !wanted() || table?.match.game.id === game.id) return;
  await sitDown(game, mark.seen).resume();
  draw();
}

/** @param {MouseEvent} event */
function click({ target }) {
  if (!(target instanceof Element)) return;
  // A click on a dialog itself is one on its backdrop.
  if (target instanceof HTMLDialogElement && target.id !== "key-dialog") target.close();
  switch (target.closest("[data-control]")?.getAttribute("data-control")) {
    case "start":
      return start();
    case "lobby":
      return showLobby(true);
    case "table":
      return showLobby(false);
    case "leave-rules":
      return showLobby(inLobby);
    case "settings":
      return dialog("settings-dialog").showModal();
    case "dismiss":
      return target.closest("dialog")?.close();
    default:
      return undefined;
  }
}

api.requestFor({ apiKey, askForKey, showWaiting });
fill(
  languageMenu,
  ...CHOICES.language.map((code) => html("option", { value: code, lang: code }, LANGUAGES[code].name)),
);
languageMenu.onchange = () => prefer("language", languageMenu.value);
await loadArt();
addEventListener("click", () => showNotice(""), { capture: true });
addEventListener("click", click);
addEventListener("hashchange", turnTo);
document.addEventListener("visibilitychange", () => document.hidden || follow());
onBookmark(follow);
onPreferences(draw);
draw();
document.body.classList.remove("loading");
await follow();
