// The public HTTP API. A request is repeated, under one idempotency key, until the server answers it.

/** @import { Action, Game, Hint, Review, Settings } from "./types.js" */

/**
 * @typedef {object} Player Whom the requests are made for.
 * @property {() => string | null} apiKey
 * @property {() => Promise<boolean>} askForKey Whether there is now another key to try.
 * @property {(reason: "offline" | "busy" | null) => void} showWaiting Why a request is repeated; null once it is through.
 */

const TIMEOUT_MS = 20_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const TRY_AGAIN = [408, 429, 502, 503, 504];

/** @type {Player} */
let player = { apiKey: () => null, askForKey: async () => false, showWaiting: () => {} };

/** @param {Player} given */
export function requestFor(given) {
  player = given;
}

/** A refusal by the server. */
export class Problem extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain HTTP, as on a home network. */
function randomUuid() {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (place === "x" ? byte % 16 : 8 + (byte % 4)).toString(16);
  });
}

/**
 * One try. Null if no whole answer arrived.
 * @param {string} path
 * @param {string} method
 * @param {Record<string, string>} headers
 * @param {object} [body]
 */
async function send(path, method, headers, body) {
  const key = player.apiKey();
  try {
    const response = await fetch(`v1/games${path}`, {
      method,
      headers: key ? { ...headers, Authorization: `Bearer ${key}` } : headers,
      body: body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy's error page need not be JSON.
    return { response, json: await (response.ok ? response.json() : response.json().catch(() => null)) };
  } catch {
    return null;
  }
}

/**
 * @template Answer
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body] Only requests that change the game have one.
 * @returns {Promise<Answer>}
 */
async function request(method, path, body) {
  /** @type {Record<string, string>} */
  const headers = body ? { "Content-Type": "application/json", "Idempotency-Key": randomUuid() } : {};
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    const answer = await send(path, method, headers, body);
    if (!answer || TRY_AGAIN.includes(answer.response.status)) {
      player.showWaiting(answer ? "busy" : "offline");
      const asked = 1000 * (Number(answer?.response.headers.get("Retry-After")) || 0);
      await new Promise((resolve) => setTimeout(resolve, Math.max(wait, asked)));
      continue;
    }
    player.showWaiting(null);
    const { response, json } = answer;
    if (response.ok) return json;
    if (response.status === 401 && (await player.askForKey())) continue;
    throw new Problem(String(json?.code), String(json?.detail ?? `HTTP ${response.status}`));
  }
}

/** @param {Settings} settings @returns {Promise<Game>} */
export const start = (settings) => request("POST", "", settings);

/** @param {string} id @param {number} since @returns {Promise<Game>} */
export const load = (id, since) => request("GET", `/${id}?since=${since}`);

/** @param {Game} game @param {Action} action @returns {Promise<Game>} */
export const act = ({ id, version }, action) => request("POST", `/${id}/actions`, { action, version });

/** @param {Game} game @returns {Promise<Game>} */
export const undo = ({ id, version }) => request("POST", `/${id}/undo`, { version });

/** @param {Game} game @returns {Promise<Hint>} */
export const hint = ({ id }) => request("POST", `/${id}/hint`);

/** @param {Game} game @param {number} deal @returns {Promise<Review>} */
export const review = ({ id }, deal) => request("GET", `/${id}/review?deal=${deal}`);
