// What a client writes with the types of openapi-typescript. The test adds the documented requests.
import type { components, paths } from "./schema.js";

type Game = components["schemas"]["Game"];
type Body<Path extends keyof paths> = paths[Path] extends {
  post: { requestBody?: { content: { "application/json": infer Json } } };
}
  ? Json
  : never;

export function cardsPlayed(game: Game): string[] {
  return game.events.flatMap((event) => (event.type === "played" ? [event.card] : []));
}

// @ts-expect-error: there is no such level.
({ level: "hard" }) satisfies Body<"/v1/games">;
// @ts-expect-error: a position has a hand.
({ position: { trump: "H" } }) satisfies Body<"/v1/analysis">;
