name: Harbour
version: "3"
kinds:
  ship:
    template: ship.svg
    cards:
      - {title: Sloop, text: "Sail **two** spaces.", masts: 1, count: 2}
      - {title: Brig, text: "Take {coin} from the bank.", masts: 2}
  crew:
    cards:
      - {title: Cook, text: Feed a sailor., cost: 1, stats: {Wit: 2, Grit: 3}}
