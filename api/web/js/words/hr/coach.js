// What the coach says. The move that another is compared with stands in brackets, so that it needs no case ending.

import { poeni } from "./table.js";

/** @param {string} cards */
const jednaOd = (cards = "") => (cards.includes(" ") ? `jedna od karata ${cards}` : cards);

/** @type {typeof import("../en/coach.js").coach} */
export const coach = {
  gamePoints: poeni,
  moves: { close: "zatvaranje", exchange: "zamjena", marry: (card) => `zvanje uz ${card}` },
  best: (move) => `Najbolje: ${move}.`,
  chance: (chance) => `Izgledi da dobiješ rundu: ${chance}.`,
  taker: (card) => `Najčešće je nosi ${card}.`,
  line: (moves) => `Uz najbolju igru slijedi ${moves}.`,
  early: " prije kraja talona",
  verdicts: {
    severities: { inaccuracy: "nepreciznost", mistake: "pogreška", blunder: "gruba pogreška" },
    best: (move) => `${move} je najbolji potez.`,
    good: (move) => `${move} je dobar potez.`,
    slight: (better) => `Tek malo više može donijeti ${better}.`,
    worse: (move, severity) => `${move} je ${severity}.`,
    better: (move) => `Bolje: ${move}.`,
    cost: (loss) => `To u prosjeku stoji ${loss} poena.`,
    matchCost: (loss) => `To stoji ${loss} izgleda za igru.`,
  },
  attempts: { right: "Točno!", near: "Dobar potez.", wrong: (best) => `Ne baš. Najbolje: ${best}.` },
  sequel: {
    then: "Zatim:",
    trick: { you: (cards) => `nosiš ${cards}`, computer: (cards, other) => `${other?.toLowerCase()} nosi ${cards}` },
    result: {
      you: (stake) => `dobivaš ${stake}`,
      computer: (stake, other) => `${other?.toLowerCase()} dobiva ${stake}`,
    },
  },
  cases: {
    result: (value) => `${value > 0 ? "dobiva" : "gubi"} ${poeni(Math.abs(value))}`,
    odds: (count, all) => `${count} od ${all} puta`,
    sure: (result) => `${result} protiv svake obrane`,
    lost: (result) => `${result} protiv najbolje igre`,
    unless: (result, cards, odds, other) =>
      `${result} osim ako je u talonu ${jednaOd(cards)}, dakle ${odds}, a inače ${other}`,
    onlyIf: (result, cards, odds, other) =>
      `${result} ako je u talonu ${jednaOd(cards)}, dakle samo ${odds}, a inače ${other}`,
    each: (result, cards) => `${result} ako je u talonu ${jednaOd(cards)}`,
  },
  reasons: {
    only_move: "To je jedini dopušteni potez.",
    all_equal: "Ovdje su svi potezi jednako dobri.",
    wins_at_once: "{better} odmah dobiva {stake}.",
    as_good: "To je jednako dobro kao {better}.",
    too_close: "{better} i {worse} preblizu su za siguran sud.",
    cases: "{better} {cases}. {worse} {worseCases}.",
    guarantee_or_likely:
      "{better} jamči više ({value0} prema {value1}), ali sudeći po protivnikovoj igri {worse} vjerojatno donosi više ({likely1} prema {likely0}). Nijedno nije pogreška.",
    for_the_match:
      "Pri ovom je rezultatu pravi potez {better}, iako u prosjeku ne donosi više: igru dobivaš u {chance0} slučajeva ({worse}: {chance1}).",
    close_makes: "Zatvaranje sada donosi {stake} u {chance0} slučajeva ({worse}: {chance1}).",
    close_fails:
      "Zatvaranje sada ne uspijeva u {chance1} slučajeva i tada stoji {stake}. {better} gubi u {chance0} slučajeva.",
    close_caps_loss:
      "Zatvaranje vjerojatno neće uspjeti, ali ograničava gubitak na {stake}. {worse} gubi više u {chance1} slučajeva.",
    marriage_called: "{better} odmah pokazuje {points}. {worse} ti zvanje ostavlja u samo {chance1} slučajeva.",
    marriage_kept: "{better} igra na zvanje ({suit}): možeš zvati {points} u {chance0} slučajeva ({worse}: {chance1}).",
    marriage_denied:
      "{better} brani od zvanja ({suit}): protivnik može zvati {points} u {chance0} slučajeva ({worse}: {chance1}).",
    exchange_made: "{better} ti donosi otvorenu kartu {card} u {chance0} slučajeva ({worse}: {chance1}).",
    exchange_denied:
      "{better} čuva otvorenu kartu {card}: protivnik je uzima zamjenom u {chance0} slučajeva ({worse}: {chance1}).",
    card_saved: "{better} čuva tvoju kartu {card}: gubiš je{early} u {chance0} slučajeva ({worse}: {chance1}).",
    card_caught: "{better} lovi kartu {card}: hvataš je{early} u {chance0} slučajeva ({worse}: {chance1}).",
    card_kept: "{better} čuva kartu {card}: ona nosi kasniji štih ili ti ostaje za završnicu u {chance0} slučajeva.",
    takes_trick: "{better} nosi ovaj štih (bodova: {points}) i otvaraš sljedeći. {worse} ga prepušta.",
    keeps_lead: "{better} nosi ovaj štih i zadržava otvaranje u {chance0} slučajeva ({worse}: {chance1}).",
    gives_less: "{better} u ovom štihu protivniku daje manje: u prosjeku {points0} bodova ({worse}: {points1}).",
    trump_control:
      "{better} čuva nadmoć u adutu: kad vučenje prestane, imaš više aduta u {chance0} slučajeva ({worse}: {chance1}).",
    last_draw:
      "{better} igra na zadnje vučenje: otvorenu kartu {card} dobivaš u {chance0} slučajeva ({worse}: {chance1}).",
    close_prepared:
      "{better} priprema zatvaranje: poslije zatvaraš i dobivaš u {chance0} slučajeva ({worse}: {chance1}).",
    close_denied:
      "{better} brani od zatvaranja: protivnik zatvara i dobiva u {chance0} slučajeva ({worse}: {chance1}).",
    gets_a_trick: "{better} igra na prvi štih: 3 poena gubiš u {chance0} slučajeva ({worse}: {chance1}).",
    reaches_33: "{better} igra na 33 boda: 2 ili više poena gubiš u {chance0} slučajeva ({worse}: {chance1}).",
    keeps_under_33:
      "{better} drži protivnika ispod 33: 2 ili više poena dobivaš u {chance0} slučajeva ({worse}: {chance1}).",
    ten_guarded:
      "{better} ostavlja zaštitu karti {card}: ostaje sama pod asom u {chance0} slučajeva ({worse}: {chance1}).",
    takes_more: "{better} ti u ovom štihu donosi više: u prosjeku {points0} bodova ({worse}: {points1}).",
    cap_prepared:
      "{better} ti pomaže ograničiti gubitak: neuspjelim zatvaranjem prolaziš jeftinije u {chance0} slučajeva ({worse}: {chance1}).",
    cap_denied:
      "{better} ne da protivniku da ograniči gubitak: neuspjelim zatvaranjem prolazi jeftinije u {chance0} slučajeva ({worse}: {chance1}).",
    scores_better: "{better} donosi više: u prosjeku {value0} poena ({worse}: {value1}).",
    their_close_caps_loss:
      "Zatvorilo je samo da ograniči gubitak na {stake}: nastavak bi izgubio više u {chance1} slučajeva.",
    their_close_to_win: "Zatvorilo je za {stake}, uz izglede od {chance0} prema onome što je vidjelo.",
  },
};
