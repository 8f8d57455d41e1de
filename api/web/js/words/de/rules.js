// The rules page.

/** @type {typeof import("../en/rules.js").rules} */
export const rules = {
  sections: [
    [
      "Das Ziel",
      "Wer zuerst 66 Augen aus Stichen und Ansagen hat, gewinnt das Spiel und 1, 2 oder 3 Punkte. Beide beginnen das Bummerl bei 7 oder 9 und ziehen ihre Punkte ab. Wer zuerst 0 erreicht, gewinnt.",
    ],
    [
      "Die Karten",
      "Es gibt zwanzig Karten in vier Farben. Eine Karte mit mehr Augen ist auch stärker. Im doppeldeutschen Blatt steht der Ober für die Dame und der Unter für den Buben.",
      "Beide bekommen fünf Karten. Die nächste liegt offen unter dem Talon: Ihre Farbe ist Atout, und sie wird als letzte abgehoben. Das erste Ausspiel wechselt von Spiel zu Spiel.",
    ],
    [
      "Stiche",
      "Die höhere Karte der ausgespielten Farbe macht den Stich, wenn nicht mit Atout gestochen wird. Wer sticht, zählt beide Karten, hebt zuerst ab und spielt aus. Solange der Talon offen ist, darfst du jede Karte zugeben.",
      "Ist der Talon zugedreht oder leer, musst du Farbe bekennen, wenn möglich mit einer höheren Karte. Hast du die Farbe nicht, musst du Atout spielen. Nur wenn beides nicht geht, darfst du jede Karte zugeben.",
    ],
    [
      "Ansage",
      "Beim Ausspielen darfst du König und Dame einer Farbe zeigen und eine der beiden spielen. Das zählt 20, in Atout 40. Die Augen bleiben offen, bis du in diesem Spiel einen Stich hast.",
    ],
    [
      "Austauschen",
      "Vor dem Ausspielen darfst du den Atout-Buben gegen die offene Karte tauschen, solange der Talon offen ist und mehr als eine verdeckte Karte hat.",
    ],
    [
      "Zudrehen",
      "Vor dem Ausspielen darfst du den Talon zudrehen. Niemand hebt mehr ab, und ab sofort gilt Farb- und Stichzwang. Der Einsatz steht damit fest: nach den Augen des Gegners und der Wertung unten.",
      "Erreichst du zuerst 66, gewinnst du den Einsatz. Gehen die Karten aus oder erreicht der Gegner zuerst 66, gewinnt er ihn.",
    ],
    [
      "Wertung",
      "Hier wird 66 automatisch gemeldet: Das Spiel endet, sobald jemand so viel hat. Im österreichischen Spiel am echten Tisch musst du selbst zählen und dich ausmelden, und wer sich irrt, verliert das Spiel. Hat niemand zugedreht und niemand 66 erreicht, gewinnt der letzte Stich.",
      "Es gibt 3 Punkte, wenn der Verlierer keinen Stich hat, 2, wenn er samt Ansagen höchstens 32 Augen hat, und sonst 1.",
    ],
    [
      "Der Trainer",
      "Ein Tipp nennt den besten Zug und den Grund dafür, nur nach dem, was du wissen kannst. „Zurück“ führt zu deiner vorigen Entscheidung in diesem Spiel. Beides kennzeichnet das Bummerl als „mit Hilfe“. Nach jedem Spiel geht die Analyse alle Züge durch und zeigt die Karten des Computers, und der Bericht trennt Glück von Können.",
    ],
    [
      "Tastatur",
      "Mit Tab erreichst du alles. Die Pfeiltasten führen durch deine Karten und durch die Analyse. Die Eingabetaste spielt eine Karte, Esc führt zurück.",
    ],
  ],
  presets: "Drei Regelwerke",
  switches: [
    ["Austauschen bei einer verdeckten Karte", "nein", "ja", "nein"],
    ["Zudrehen bei einer verdeckten Karte", "ja", "ja", "nein"],
    ["Austauschen oder Ansage vor dem ersten Stich", "ja", "ja", "nein"],
    ["Ausspiel nach der Ansage", "beide", "beide", "König"],
    ["Misslungenes Zudrehen kostet", "Einsatz", "Einsatz, mind. 2", "Einsatz, mind. 2"],
  ],
  presetNote:
    "Der Text oben beschreibt Šnaps und folgt dem österreichischen Spiel, wo die Šnaps-Regeln schweigen. Die scharfen Regeln folgen Berichten über Turniere aus zweiter Hand.",
};
