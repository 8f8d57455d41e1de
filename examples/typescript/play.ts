// Plays a match against a Schnapps server, with types that are generated from its OpenAPI document:
//
//     npm ci && npm run build && npm start -- http://127.0.0.1:8080

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

declare const process: { argv: string[] };

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8080" });

function answer<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

let game = answer(await api.POST("/v1/games", { body: { level: "beginner", seed: 42 } }));
const path = { id: game.id };
while (game.status === "playing") {
  // With the version and a key, a request that got no answer can be sent again.
  const body = { action: game.legal_actions[0], version: game.version };
  const header = { "Idempotency-Key": `turn-${game.version}` };
  game = answer(await api.POST("/v1/games/{id}/actions", { params: { path, header }, body }));
}

const deal = answer(await api.GET("/v1/games/{id}/deals/{n}", { params: { path: { ...path, n: 1 } } }));
console.log(deal.text);
console.log(`Winner: ${game.winner}. You need ${game.score.you}, the computer ${game.score.computer}.`);
