name: Duel
ignore: [unused-field]
colors: {ember: darkred}
icons: {logo: logo.svg}
lists: {moods: [wet]}
cards:
  - {title: Fire, text: Burn., count: 3, art: fire.png, color: ember}
  - {title: Ash, text: "Gain {logo}.", art: fire.png}
  - {title: Ice, text: "Gain {logo}.", count: 2, secret: weak}
  - {title: Mud, template: mud.svg}
