// The rules page.

export const rules = {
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
      "Here 66 is claimed automatically: the deal ends the moment a player has it. In the Austrian game at a real table you must count and claim it yourself, and a false claim loses the deal. If nobody closed and nobody gets there, the last trick wins.",
      "The winner gets 3 game points if the loser has no trick, 2 if the loser has 32 points or fewer, marriages included, and otherwise 1.",
    ],
    [
      "The coach",
      "A hint names the best move and says why, judged only on what you can know. Undo goes back to your previous decision in this deal. Either marks the match as assisted. After each deal, the review goes through every move with the computer’s cards face up, and the report tells luck from skill.",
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
};
