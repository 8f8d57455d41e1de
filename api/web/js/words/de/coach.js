// What the coach says.

import { punkte } from "./table.js";

/** @param {string} cards */
const eineVon = (cards = "") => (cards.includes(" ") ? `eine von ${cards}` : cards);

/** @type {typeof import("../en/coach.js").coach} */
export const coach = {
  gamePoints: punkte,
  moves: { close: "Zudrehen", exchange: "Austauschen", marry: (card) => `Ansagen mit ${card}` },
  best: (move) => `Am besten: ${move}.`,
  chance: (chance) => `Deine Chance, das Spiel zu gewinnen: ${chance}.`,
  taker: (card) => `Meist fällt sie an ${card}.`,
  line: (moves) => `Bei bestem Spiel folgt ${moves}.`,
  early: " vor dem Ende des Talons",
  verdicts: {
    severities: { inaccuracy: "ungenau", mistake: "ein Fehler", blunder: "ein grober Fehler" },
    best: (move) => `${move} war der beste Zug.`,
    good: (move) => `${move} war ein guter Zug.`,
    slight: (better) => `${better} hätte höchstens wenig mehr gebracht.`,
    worse: (move, severity) => `${move} war ${severity}.`,
    better: (move) => `Besser: ${move}.`,
    cost: (loss) => `Das kostete im Schnitt ${loss} Punkte.`,
    matchCost: (loss) => `Das kostete ${loss} Chance auf das Bummerl.`,
  },
  attempts: { right: "Richtig!", near: "Ein guter Zug.", wrong: (best) => `Nicht ganz. Am besten: ${best}.` },
  sequel: {
    then: "Danach:",
    trick: { you: (cards) => `${cards} für dich`, computer: (cards, other) => `${cards} für den ${other}` },
    result: { you: (stake) => `${stake} für dich`, computer: (stake, other) => `${stake} für den ${other}` },
  },
  cases: {
    result: (value) => `${value > 0 ? "gewinnt" : "verliert"} ${punkte(Math.abs(value))}`,
    odds: (count, all) => `in ${count} von ${all} Fällen`,
    sure: (result) => `${result} gegen jede Verteidigung`,
    lost: (result) => `${result} gegen bestes Spiel`,
    unless: (result, cards, odds, other) =>
      `${result}, außer im Talon liegt ${eineVon(cards)}, also ${odds}; andernfalls ${other?.replace(" ", " man ")}`,
    onlyIf: (result, cards, odds, other) =>
      `${result}, wenn im Talon ${eineVon(cards)} liegt, also nur ${odds}; andernfalls ${other?.replace(" ", " man ")}`,
    each: (result, cards) => `${result}, wenn im Talon ${eineVon(cards)} liegt`,
  },
  reasons: {
    only_move: "Das ist der einzige erlaubte Zug.",
    all_equal: "Hier sind alle Züge gleich gut.",
    wins_at_once: "{better} gewinnt sofort und bringt {stake}.",
    as_good: "Das ist so gut wie {better}.",
    too_close: "{better} und {worse} liegen zu knapp beisammen für ein Urteil.",
    cases: "{better} {cases}. {worse} {worseCases}.",
    guarantee_or_likely:
      "{better} sichert mehr ({value0} gegen {value1}), doch nach dem Spiel des Gegners bringt {worse} wohl mehr ({likely1} gegen {likely0}). Keines ist ein Fehler.",
    for_the_match:
      "Bei diesem Stand ist {better} richtig, auch wenn es im Schnitt nicht mehr bringt: Du gewinnst das Bummerl zu {chance0}, nach {worse} zu {chance1}.",
    close_makes: "Jetzt zudrehen bringt {stake} in {chance0} der Fälle. Nach {worse} gewinnst du so viel zu {chance1}.",
    close_fails:
      "Jetzt zudrehen misslingt zu {chance1} und kostet dann {stake}. Nach {better} verlierst du zu {chance0}.",
    close_caps_loss:
      "Zudrehen misslingt wohl, begrenzt aber den Verlust auf {stake}. Nach {worse} verlierst du zu {chance1} mehr.",
    marriage_called: "{better} zeigt den {points}er sofort. Nach {worse} kannst du ihn nur zu {chance1} noch ansagen.",
    marriage_kept:
      "{better} spielt auf den {points}er in {suit}: Du kannst ihn zu {chance0} ansagen, nach {worse} zu {chance1}.",
    marriage_denied:
      "{better} schützt vor dem {points}er in {suit}: Der Gegner kann ihn zu {chance0} ansagen, nach {worse} zu {chance1}.",
    exchange_made:
      "{better} bringt dir die offene Karte {card} zu {chance0}, nach {worse} bekommst du sie zu {chance1}.",
    exchange_denied:
      "{better} schützt die offene Karte {card}: Der Gegner tauscht sie zu {chance0} ein, nach {worse} zu {chance1}.",
    card_saved: "{better} schützt deine Karte {card}: Du verlierst sie{early} zu {chance0}, nach {worse} zu {chance1}.",
    card_caught: "{better} jagt {card}: Du fängst die Karte{early} zu {chance0}, nach {worse} zu {chance1}.",
    card_kept:
      "{better} hebt {card} auf: Die Karte sticht später oder bleibt dir fürs Endspiel, in {chance0} der Fälle.",
    takes_trick: "{better} macht diesen Stich, mit {points} Augen und dem Ausspiel. {worse} gibt ihn her.",
    keeps_lead: "{better} macht den Stich und behält das Ausspiel zu {chance0}, {worse} zu {chance1}.",
    gives_less: "{better} gibt dem Gegner in diesem Stich weniger: im Schnitt {points0} Augen, nach {worse} {points1}.",
    trump_control:
      "{better} behält die Oberhand in Atout: Wenn das Abheben endet, hast du zu {chance0} mehr davon, nach {worse} zu {chance1}.",
    last_draw:
      "{better} spielt aufs letzte Abheben: Du bekommst die offene Karte {card} zu {chance0}, nach {worse} zu {chance1}.",
    close_prepared:
      "{better} bereitet das Zudrehen vor: Du drehst später zu {chance0} mit Erfolg zu, nach {worse} zu {chance1}.",
    close_denied: "{better} schützt vor dem Zudrehen: Es gelingt dem Gegner zu {chance0}, nach {worse} zu {chance1}.",
    gets_a_trick:
      "{better} spielt auf einen ersten Stich: 3 Punkte verlierst du zu {chance0}, nach {worse} zu {chance1}.",
    reaches_33:
      "{better} spielt auf 33 Augen: 2 oder mehr Punkte verlierst du zu {chance0}, nach {worse} zu {chance1}.",
    keeps_under_33:
      "{better} hält den Gegner unter 33: 2 oder mehr Punkte gewinnst du zu {chance0}, nach {worse} zu {chance1}.",
    ten_guarded:
      "{better} hält {card} gedeckt: Die Karte bleibt zu {chance0} blank unter dem Ass, nach {worse} zu {chance1}.",
    takes_more: "{better} bringt dir in diesem Stich mehr: im Schnitt {points0} Augen, {worse} nur {points1}.",
    cap_prepared:
      "{better} hilft, den Verlust zu begrenzen: Mit einem Zudrehen, das misslingt, kommst du zu {chance0} billiger davon, nach {worse} zu {chance1}.",
    cap_denied:
      "{better} hindert den Gegner, den Verlust zu begrenzen: Mit einem Zudrehen, das misslingt, kommt er zu {chance0} billiger davon, nach {worse} zu {chance1}.",
    scores_better: "{better} bringt mehr: im Schnitt {value0} Punkte, nach {worse} {value1}.",
    their_close_caps_loss:
      "Er hat nur zugedreht, um den Verlust auf {stake} zu begrenzen: Weiterspielen hätte zu {chance1} mehr gekostet.",
    their_close_to_win: "Er hat um {stake} zugedreht, aus seiner Sicht mit einer Chance von {chance0}.",
  },
};
