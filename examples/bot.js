// A bot for any arena: schnapps arena "exec:node bot.js" random
const POINTS = { J: 2, Q: 3, K: 4, T: 10, A: 11 };

function choose(view) {
  const call = view.legal_actions.find((action) => /^(exchange|marry)/.test(action));
  const cards = view.legal_actions.filter((action) => action.startsWith("play:")).map((action) => action.slice(5));
  const cost = ([rank, suit]) => POINTS[rank] + (suit === view.trump ? 20 : 0);
  const takes = (card) => view.led && card[1] === view.led[1] && cost(card) > cost(view.led);
  cards.sort((a, b) => cost(a) - cost(b));
  return call ?? cards.find(takes) ?? cards[0];
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => console.log(choose(JSON.parse(line))));
});
