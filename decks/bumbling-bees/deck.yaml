name: Bumbling Bees # a comment that starts with `chosen:` marks what the game's own rules leave open
credit: A game by dino-niko (dino-niko.itch.io/bumbling-bees)
rulebook: rules.md
languages: [de] # machine-translated, in languages/de.po
page: 6 # chosen: the game asks for "1 page" of each bee, and a Letter page holds 6 cards

card: {size: poker, bleed: 1/8in}
print: {backs: after} # chosen: `before` is the other reading of the game's printing notes

template: templates/face.svg
back: templates/back.svg
icons: art/icons # `art: honey` on a card picks honey.svg from art/icons, art/figures and art/scenes; a new card may name a file
colors: {red: "#cc3b2e", yellow: "#fbd84a", green: "#62b98c", blue: "#1c4b9c"}
tell_apart: [red, yellow, green, blue]
lists:
  hives: # chosen: a symbol for each colour, and a back of their own
    - {color: red, name: Red, symbol: heart}
    - {color: yellow, name: Yellow, symbol: star}
    - {color: green, name: Green, symbol: clover}
    - {color: blue, name: Blue, symbol: drop}
  bees: [Bee Hives, Mumble Bee, Zom Bee, Bumble Gum]
  bears: [Papa Bear, Mama Bear, Little Bear]

kinds:
  hibernate:
    count: 6
    title: Hibernate
    text: End your turn **without drawing** a card. # chosen: what skipping a turn means
    flavor: Five more months, please.
    art: hibernate
    color: "#363a80"
  look-ahead:
    count: 5
    title: Look Ahead
    text: Peek at the **top 3 cards** of the draw pile. Keep their order. # chosen: 3, order kept
    flavor: Is that a bush, or has it got ears?
    art: look-ahead
    color: "#15708a"
  productive-day:
    count: 4
    title: Productive Day
    text: "**Draw 2 cards** from the draw pile."
    flavor: Nine hundred flowers before lunch.
    art: productive-day
    color: "#35742f"
  dancing-bees:
    count: 3
    title: Dancing Bees
    text: "**Steal a random card** from a player of your choice." # chosen: which card, and from whom
    flavor: Watch the feet, never the hands.
    art: dancing-bees
    color: "#a02c78"
  whirlwind:
    count: 1
    title: Whirlwind
    text: "**Shuffle** the draw pile." # chosen: which pile
    flavor: So much for the flight plan.
    art: whirlwind
    color: "#47617a"
  bear: # chosen: the bears are the Instants, take 3, 2 and 1 bees, and go back into the pile
    count: 1
    type: Bear attack
    instant: true
    text: Your hive **loses $takes**. Shuffle this back into the draw pile.
    color: "#7c4218"
    cards:
      - {title: Papa Bear, takes: 3 bees, art: papa-bear, flavor: This hive is too small.}
      - {title: Mama Bear, takes: 2 bees, art: mama-bear, flavor: This hive is too loud.}
      - {title: Little Bear, takes: 1 bee, art: little-bear, flavor: This hive is just right.}
  honey:
    count: 4
    title: Honey
    type: Shield
    text: Discard this card to **cancel one attack** on you. # chosen: how the shield works
    flavor: Nobody fights with a mouth full.
    art: honey
    color: "#f6b21b"
  hive:
    count: 1
    for_each: {hive: hives}
    title: $hive.name Hive
    text: Lay your bees beside this card. If it is hit with **no bee left** to defend it, you are out.
    color: $hive.color
    symbol: $hive.symbol
    template: templates/hive.svg
    back: templates/hive-back.svg
  bee:
    count: 1 page
    uses: # for one, two and three of a kind
      - "**Defend.** Lay it by your hive. It can no longer be matched."
      - "**Rob.** Take a rival’s card blind. Discard one of the pair."
      - "**Swarm.** A rival’s hive loses 3 bees. Discard two of the three."
    cards:
      - {title: Bee Hives, art: bee-hives, color: "#ff9a62"}
      - {title: Mumble Bee, art: mumble-bee, color: "#93b4f0"}
      - {title: Zom Bee, art: zom-bee, color: "#a9d05c"}
      - {title: Bumble Gum, art: bumble-gum, color: "#f99cc2"}

piles:
  draw: {except: [hive, {instant: true}]}
  instants: {cards: {instant: true}} # shuffled in after the deal
  hives: {cards: hive}

rules:
  There are 54 cards: {exactly: 54}
  There are 6 Hibernates: {cards: hibernate, exactly: 6}
  There are 5 Look Aheads: {cards: look-ahead, exactly: 5}
  There are 4 Productive Days: {cards: productive-day, exactly: 4}
  There are 3 Dancing Bees: {cards: dancing-bees, exactly: 3}
  There is 1 Whirlwind: {cards: whirlwind, exactly: 1}
  There are 4 Honeys: {cards: honey, exactly: 4}
  There is one of each bear:
    for_each: {name: bears}
    cards: {kind: bear, title: $name}
    exactly: 1
  There is one hive of each colour:
    for_each: {hive: hives}
    cards: {kind: hive, color: $hive.color}
    exactly: 1
  Each type of bee fills one page:
    for_each: {name: bees}
    cards: {kind: bee, title: $name}
    exactly: 1 page
  Every bear is an Instant: {cards: bear, except: {instant: true}, exactly: 0}
  Only bears are Instants: {cards: {instant: true}, except: bear, exactly: 0}
  Four players can be dealt 5 cards each:
    cards: {pile: draw}
    deal: {hand: 5, players: 4}
  At least 19 in 20 opening hands hold a bee: # chosen: so that few hives start undefended
    cards: {pile: draw}
    chance: {of: bee, hand: 5, at_least: 95%}

playtest:
  players: [3, 4]
  goals:
    A game takes 20 to 70 turns: {turns: {at_least: 20, at_most: 70}}
    No seat is favoured: {seat: {at_most: 38%}}
    Each of four seats has its chance: {players: 4, seat: {at_least: 20%, at_most: 30%}}
    Hardly any game stalls: {stalled: {at_most: 1%}}
