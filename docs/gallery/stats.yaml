name: Stats
kinds:
  beast:
    stats: {Attack: $attack, Health: $health, Speed: $speed, Home: $home}
    cards:
      - {title: Gull, art: lighthouse.svg, cost: 1, text: "Take a {coin} from a rival.", attack: 1, health: 2, speed: 5}
      - {title: Mountain Goat, art: peaks.svg, cost: 3, attack: 2, health: 4, home: Any cliff or peak}
  ship:
    title: Harbour Tug
    stats: {Built: 1962, Length: 28 m, Knots: 12, Crew: 4, Tons: 210, Pull: 35 t}
