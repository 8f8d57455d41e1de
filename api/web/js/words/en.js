// English. The other languages have this shape, which the type check enforces.

/** @typedef {(name: string) => string} Named */
/** @typedef {(count: number) => string} Counted */
/** @typedef {(best: string, loss: string, certainty: string) => string} Verdict */

/** @type {Counted} */
const gamePoints = (count) => `${count} game point${count === 1 ? "" : "s"}`;

export const en = {
  name: "English",
  labels: {
    language: "Language",
    newMatch: "New match",
    rules: "Rules",
    settings: "Settings",
    headline: "Twenty cards. Sixty‑six points.",
    tagline: "Play Schnapsen against the computer, with a coach at your side.",
    play: "Play",
    backToTable: "Back to the table",
    level: "Opponent",
    target: "Count down from",
    pack: "Cards",
    pace: "Pace",
    trick: "Trick",
    hand: "Your cards",
    hint: "Hint",
    undo: "Undo",
    lastTrick: "Last trick",
    decisions: "Your decisions",
    previous: "Previous decision",
    next: "Next decision",
    done: "Done",
    back: "Back",
    keyTitle: "API key",
    keyNeeded: "This server asks for a key. It will be kept in this browser.",
    keyRefused: "The server refused the last key.",
    useKey: "Use key",
    cancel: "Cancel",
  },
  /** Each choice has a name, and may have a line about it. */
  choices: {
    level: {
      random: ["Random", "Plays any legal card. For learning the moves."],
      beginner: ["Beginner", "Knows the rules, but forgets cards."],
      intermediate: ["Intermediate", "A sound player who slips now and then."],
      expert: ["Expert", "Remembers every card, and seldom errs."],
      master: ["Master", "Searches ahead, and plays for the match."],
    },
    target: { 7: ["7"], 9: ["9"] },
    rules: {
      snaps: ["Šnaps", "The Croatian game."],
      austrian: ["Austrian", "A late exchange is allowed, and a failed close costs at least 2."],
      sharp: ["Sharp", "No exchange or marriage before your first trick."],
    },
    pack: { french: ["French"], german: ["Double German"] },
    pace: { slow: ["Leisurely"], normal: ["Normal"], fast: ["Brisk"] },
  },
  /** `letters` are the corner indices of the ace, king, queen and jack. */
  packs: {
    french: {
      suits: { H: "hearts", D: "diamonds", S: "spades", C: "clubs" },
      ranks: { A: "ace", T: "ten", K: "king", Q: "queen", J: "jack" },
      letters: "AKQJ",
    },
    german: {
      suits: { H: "hearts", D: "bells", S: "leaves", C: "acorns" },
      ranks: { A: "ace", T: "ten", K: "king", Q: "Ober", J: "Unter" },
      letters: "AKOU",
    },
  },
  /** @type {(rank: string, suit: string) => string} */
  card: (rank, suit) => `${rank} of ${suit}`,
  sides: { you: "You", computer: "Computer" },
  /** @type {Counted} */
  deal: (number) => `Deal ${number}`,
  customRules: "House rules",
  assisted: "assisted",
  trump: "Trump",
  points: "points",
  pending: "pending",
  needs: "To go",
  /** @type {(count: number, shown: string) => string} */
  computerHolds: (count, shown) => `The computer’s cards: ${count}${shown && `, among them ${shown}`}`,
  talon: {
    name: "Talon",
    /** @type {Named} */
    faceUp: (card) => `face up: ${card}`,
    /** @type {Counted} */
    left: (count) => `Cards left: ${count}`,
    usedUp: "Talon used up",
    /** @type {Record<"you" | "computer", Counted>} */
    closed: {
      you: (stake) => `Closed by you. Stake:\u00a0${stake}`,
      computer: (stake) => `Closed by the computer. Stake:\u00a0${stake}`,
    },
  },
  marry: "Marry",
  /** @type {Named} */
  marriageWith: (card) => `marriage with the ${card}`,
  exchange: "Exchange",
  close: "Close the talon",
  leadOnly: "Lead without calling",
  /** @type {Named} */
  offer: (card) => `Call the marriage as you lead the ${card}?`,
  yourLead: "Your lead.",
  yourAnswer: "Your turn.",
  callouts: { exchanged: "Exchange!", closed: "Closed!" },
  events: {
    /** @type {(deal: number, trump: string) => string} */
    dealt: (deal, trump) => `Deal ${deal}: ${trump} are trumps.`,
    /** @type {Record<"you" | "computer", Named>} */
    exchanged: {
      you: (card) => `You exchange for the ${card}.`,
      computer: (card) => `The computer exchanges for the ${card}.`,
    },
    closed: { you: "You close the talon.", computer: "The computer closes the talon." },
    /** @type {Record<"you" | "computer", (value: number, suit: string) => string>} */
    married: {
      you: (value, suit) => `You call ${value} in ${suit}.`,
      computer: (value, suit) => `The computer calls ${value} in ${suit}.`,
    },
    /** @type {Record<"you" | "computer", Named>} */
    played: { you: (card) => `You play the ${card}.`, computer: (card) => `The computer plays the ${card}.` },
    /** @type {Record<"you" | "computer", Counted>} */
    trick: {
      you: (total) => `You take the trick and have ${total}.`,
      computer: (total) => `The computer takes the trick and has ${total}.`,
    },
    /** @type {Record<"you" | "computer", Named>} */
    drew: { you: (card) => `You draw the ${card}.`, computer: (card) => `The computer draws the ${card}.` },
    undone: "Move taken back.",
  },
  refusals: {
    must_beat: "The talon is closed or used up: you must follow suit with a stronger card.",
    must_follow_suit: "The talon is closed or used up: you must follow suit.",
    must_trump: "The talon is closed or used up: you cannot follow suit, so you must trump.",
  },
  notNow: "That card may not be played now.",
  lastTrickTo: { you: "The last trick went to you.", computer: "The last trick went to the computer." },
  result: {
    deal: { you: "You win the deal", computer: "The computer wins the deal" },
    match: { you: "You win the match!", computer: "The computer wins the match" },
    reasons: {
      reached_66: { you: "You reached 66.", computer: "The computer reached 66." },
      close_won: { you: "You closed and reached 66.", computer: "The computer closed and reached 66." },
      last_trick: {
        you: "Nobody reached 66, so the last trick decides.",
        computer: "Nobody reached 66, so the last trick decides.",
      },
      close_failed: { you: "The computer’s close failed.", computer: "Your close failed." },
    },
    /** @type {Record<"you" | "computer", Counted>} */
    award: {
      you: (count) => `${gamePoints(count)} to you`,
      computer: (count) => `${gamePoints(count)} to the computer`,
    },
    points: "Points",
    needed: "Left in match",
    next: "Next deal",
    again: "Play again",
  },
  best: "best",
  exact: "exact",
  estimate: "estimate",
  /** @type {(action: string, value: string, certainty: string) => string} */
  advice: (action, value, certainty) => `Best: ${action}. Expected game points: ${value} (${certainty}).`,
  review: {
    open: "Review",
    played: "played",
    /** @type {Named} */
    choice: (action) => `You chose: ${action}.`,
    grades: { forced: "no choice", best: "best move", close: "good move", mistake: "mistake" },
    /** @type {Record<"forced" | "best" | "close" | "mistake", Verdict>} */
    verdicts: {
      forced: () => "It was your only move.",
      best: (_best, _loss, certainty) => `Nothing was better (${certainty}).`,
      close: (best, loss, certainty) => `Good. Ahead by ${loss}, too little to be sure: ${best} (${certainty}).`,
      mistake: (best, loss, certainty) => `It gave away ${loss} game points (${certainty}). Better: ${best}.`,
    },
  },
  waiting: { offline: "No connection. Trying again…", busy: "The server is busy. Trying again…" },
  problems: {
    game_not_found: "The server no longer has that match.",
    unauthorized: "This server cannot be used without its API key.",
  },
  /** @type {Named} */
  problem: (detail) => `The server refused: ${detail}`,
  rules: {
    /** Each is a heading and its paragraphs. */
    sections: [
      [
        "The aim",
        "Be the first to collect 66 points in tricks and marriages. That wins the deal, and 1, 2 or 3 game points. Both players start the match on 7 or 9 and subtract the game points they win. The first to reach 0 wins.",
      ],
      [
        "The cards",
        "There are twenty cards in four suits. A card that is worth more is also stronger. In the double-German pack the Ober is the queen and the Unter is the jack.",
        "Each player gets five. The next card lies face up under the talon: its suit is trumps, and it is the last card drawn. The first lead alternates from deal to deal.",
      ],
      [
        "Tricks",
        "The stronger card of the suit led takes the trick, unless it is trumped. The winner scores both cards, draws first and leads next. While the talon is open, you may answer with any card.",
        "Once the talon is closed or used up, you must follow suit, with a stronger card if you have one. If you cannot follow, you must trump. Only if you can do neither may you play any card.",
      ],
      [
        "Marriage",
        "On lead, you may show the king and queen of a suit and lead one of them. That scores 20, or 40 in trumps. The points are pending until you have taken a trick in this deal.",
      ],
      [
        "Exchange",
        "On lead, you may swap the jack of trumps for the face-up card, as long as the talon is open and has more than one face-down card.",
      ],
      [
        "Closing",
        "On lead, you may close the talon. Nobody draws again, and suit must be followed at once. The stake is fixed then, by your opponent’s points on the scale below.",
        "Reach 66 first and you win the stake. If the cards run out, or your opponent reaches 66 first, your opponent wins it.",
      ],
      [
        "Scoring",
        "The deal ends the moment a player has 66; nobody needs to claim. If nobody closed and nobody gets there, the last trick wins.",
        "The winner gets 3 game points if the loser has no trick, 2 if the loser has 32 points or fewer, marriages included, and otherwise 1.",
      ],
      [
        "The coach",
        "A hint shows the game points that you can expect from each move, judged only on what you can know. Undo goes back to your previous decision in this deal. Either marks the match as assisted. After each deal, the review goes through your decisions with the computer’s cards face up.",
      ],
      [
        "Keyboard",
        "Tab reaches every control. The arrow keys move through your cards, and through the review. Enter plays a card, and Escape goes back.",
      ],
    ],
    presets: "Three sets of rules",
    switches: [
      ["Exchange with one face-down card", "no", "yes", "no"],
      ["Close with one face-down card", "yes", "yes", "no"],
      ["Exchange or marry before your first trick", "yes", "yes", "no"],
      ["Card led from a marriage", "either", "either", "king"],
      ["A failed close pays", "the stake", "the stake, at least 2", "the stake, at least 2"],
    ],
    presetNote:
      "The text above describes Šnaps, and follows the Austrian game where the Šnaps rules are silent. The sharp rules follow second-hand accounts of tournament play.",
  },
};
