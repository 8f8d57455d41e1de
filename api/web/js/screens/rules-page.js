// The rules, in words for people.

import { cardRow } from "../cards/cards.js";
import { byId, fill, html } from "../dom.js";
import { CHOICES } from "../state/storage.js";
import { words } from "../words/language.js";

export function drawRules() {
  const { sections, presets, switches, presetNote } = words().rules;
  const ladder = html(
    "figure",
    { class: "ladder" },
    cardRow(["AH", "TH", "KH", "QH", "JH"], "row"),
    html("figcaption", {}, ...["11", "10", "4", "3", "2"].map((value) => html("b", {}, `${value} `))),
  );
  const heads = CHOICES.rules.map((preset) => html("th", { scope: "col" }, words().choices.rules[preset][0]));
  const rows = switches.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell))),
  );
  fill(
    byId("rules-text"),
    ...sections.flatMap(([title, ...paragraphs], index) => [
      html("h3", {}, title),
      index === 1 && ladder,
      ...paragraphs.map((text) => html("p", {}, text)),
    ]),
    html("h3", {}, presets),
    html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...heads)), html("tbody", {}, ...rows)),
    html("p", {}, presetNote),
  );
}
