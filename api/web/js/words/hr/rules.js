// The rules page.

/** @type {typeof import("../en/rules.js").rules} */
export const rules = {
  sections: [
    [
      "Cilj",
      "Tko prvi skupi 66 bodova iz štihova i zvanja, dobiva rundu i 1, 2 ili 3 poena. Oba igrača počinju igru od 7 ili 9 i oduzimaju osvojene poene. Pobjeđuje tko prvi dođe do 0.",
    ],
    [
      "Karte",
      "Igra se s dvadeset karata u četiri boje. Karta koja više vrijedi ujedno je i jača. U mađaricama dama ima znak boje gore, a dečko dolje.",
      "Svaki igrač dobiva pet karata. Sljedeća leži otvorena ispod talona: njezina je boja adut i vuče se zadnja. Igrači naizmjence otvaraju runde.",
    ],
    [
      "Štihovi",
      "Štih nosi jača karta odigrane boje, osim ako je presječena adutom. Tko nosi štih, broji obje karte, prvi vuče i otvara sljedeći. Dok je talon otvoren, smiješ odgovoriti bilo kojom kartom.",
      "Kad je talon zatvoren ili prazan, moraš poštovati boju, i to jačom kartom ako je imaš. Ako nemaš tu boju, moraš igrati adut. Tek ako nemaš ni jedno ni drugo, smiješ igrati bilo što.",
    ],
    [
      "Zvanje",
      "Kad otvaraš štih, smiješ pokazati kralja i damu iste boje i odigrati jednu od tih karata. To vrijedi 20, a u adutu 40. Bodovi čekaju dok u toj rundi ne odneseš štih.",
    ],
    [
      "Zamjena",
      "Kad otvaraš štih, smiješ zamijeniti adutskog dečka za otvorenu kartu, dok je talon otvoren i ima više od jedne pokrivene karte.",
    ],
    [
      "Zatvaranje",
      "Kad otvaraš štih, smiješ zatvoriti talon. Više se ne vuče i odmah se mora poštovati boja. Ulog se određuje u tom trenutku, prema protivnikovim bodovima i ljestvici u nastavku.",
      "Dođeš li do 66 prije protivnika, ulog je tvoj. Ako ponestane karata ili protivnik prvi dođe do 66, ulog je njegov.",
    ],
    [
      "Bodovanje",
      "Ovdje se 66 objavljuje automatski: runda završava čim ih netko ima. U austrijskoj igri za pravim stolom igrač sam broji i objavljuje, a pogrešna objava gubi rundu. Ako nitko nije zatvorio ni došao do 66, pobjeđuje zadnji štih.",
      "Pobjednik dobiva 3 poena ako protivnik nema štih, 2 ako protivnik sa zvanjima ima najviše 32 boda, a inače 1.",
    ],
    [
      "Trener",
      "Savjet navodi najbolji potez i razlog, samo prema onome što možeš znati. „Vrati” vodi na tvoju prethodnu odluku u ovoj rundi. Oboje označava igru kao igranu uz pomoć. Nakon svake runde analiza prolazi kroz sve poteze, s otvorenim kartama računala, a izvještaj razdvaja sreću od vještine.",
    ],
    [
      "Tipkovnica",
      "Tipkom Tab dolaziš do svega. Strelice vode kroz tvoje karte i kroz analizu. Enter igra kartu, a Esc vraća natrag.",
    ],
  ],
  presets: "Tri skupa pravila",
  switches: [
    ["Zamjena uz jednu pokrivenu kartu", "ne", "da", "ne"],
    ["Zatvaranje uz jednu pokrivenu kartu", "da", "da", "ne"],
    ["Zamjena ili zvanje prije prvog štiha", "da", "da", "ne"],
    ["Karta koja se igra uz zvanje", "bilo koja", "bilo koja", "kralj"],
    ["Neuspjelo zatvaranje stoji", "ulog", "ulog, barem 2", "ulog, barem 2"],
  ],
  presetNote:
    "Gornji tekst opisuje šnaps, a gdje njegova pravila šute, slijedi austrijsku igru. Oštra pravila slijede opise turnirske igre iz druge ruke.",
};
