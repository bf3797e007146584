# A comment that starts with `chosen:` marks what the game's own rules leave open.
name: The Bears and the Bees
credit: An unofficial, home-made set of the game by Jeff Beck, published by Grandpa Beck's Games
# chosen: the player left of the dealer starts, and the discards refill an empty draw pile
rulebook: rules.md

card: {shape: hexagon, size: 2.5in}  # chosen: the size, between two opposite sides
template: tile.svg
back: back.svg
icons: art                           # an icon with a colour's name is that colour's symbol

colors:
  red: "#d43a2f"
  yellow: "#fdea5e"
  green: "#4aab6e"
  blue: "#62b6f4"
  purple: "#7347a8"                  # chosen: the fifth colour
  honey: "#f2a31b"
  bark: "#54402f"
tell_apart: [red, yellow, green, blue, purple, honey, bark]

lists:
  flowers: [red, yellow, green, blue, purple]

# `edges` run clockwise from the top. `points` count against whoever is left holding the card.
kinds:
  queen:
    id: queen
    art: art/queen.svg
    text: Starts the hive
    edges: [honey, honey, honey, honey, honey, honey]
    back: tile.svg                   # she is never shuffled

  honeycomb:                         # chosen: the mix, which favours no colour
    points: 5
    cards:
      - for_each: {a and b: any 2 flowers}
        edges: [$a, $a, $a, $b, $b, $b]
        count: 3
      - for_each: {a and b and c: any 3 flowers}
        id: honeycomb-$a-$b-$c
        edges: [$a, $a, $b, $b, $c, $c]
        count: 2
      - for_each: {a and b and c: any 3 flowers}
        id: honeycomb-$a-$c-$b
        edges: [$a, $a, $c, $c, $b, $b]
        count: 2

  drone:
    for_each: {color: flowers}
    art: art/drone.svg
    text: Easy to place
    edges: [honey, honey, $color, $color, $color, honey]  # chosen: the honey edges are adjacent
    points: 10
    count: 2

  worker:
    art: art/worker.svg
    text: One player draws
    points: 10
    cards:                           # chosen: from each colour, through the list in steps of 1, 2 and 3
      - {id: worker-red-1, edges: [honey, red, yellow, green, blue, purple]}
      - {id: worker-red-2, edges: [honey, red, green, purple, yellow, blue]}
      - {id: worker-red-3, edges: [honey, red, blue, yellow, purple, green]}
      - {id: worker-yellow-1, edges: [honey, yellow, green, blue, purple, red]}
      - {id: worker-yellow-2, edges: [honey, yellow, blue, red, green, purple]}
      - {id: worker-yellow-3, edges: [honey, yellow, purple, green, red, blue]}
      - {id: worker-green-1, edges: [honey, green, blue, purple, red, yellow]}
      - {id: worker-green-2, edges: [honey, green, purple, yellow, blue, red]}
      - {id: worker-green-3, edges: [honey, green, red, blue, yellow, purple]}
      - {id: worker-blue-1, edges: [honey, blue, purple, red, yellow, green]}
      - {id: worker-blue-2, edges: [honey, blue, red, green, purple, yellow]}
      - {id: worker-blue-3, edges: [honey, blue, yellow, purple, green, red]}
      - {id: worker-purple-1, edges: [honey, purple, red, yellow, green, blue]}
      - {id: worker-purple-2, edges: [honey, purple, yellow, blue, red, green]}
      - {id: worker-purple-3, edges: [honey, purple, green, red, blue, yellow]}

  flower:
    for_each: {color: flowers}       # chosen: one of each colour
    art: art/flower-$color.svg
    text: All others draw
    edges: [$color, $color, $color, $color, $color, $color]
    points: 10

  bear:
    id: bear
    art: art/bear.svg
    text: Give away a card
    edges: [bark, bark, bark, bark, bark, bark]  # chosen: a neutral edge
    points: 15
    count: 3

  card-aid:                          # chosen: what goes on each side of the aids
    id: card-aid
    card: {shape: rectangle, size: poker}  # chosen: the size of the aids
    template: aid
    back: aid
    count: 2
    color: honey
    title: Basic cards
    text: |
      {queen} **Queen.** She starts the hive. Only honeycombs may touch her.
      {honeycomb} **Honeycomb.** Two or three colours. Match every edge that touches.
      {honey} **Honey** is wild: it matches any colour.
      The five colours: {red} {yellow} {green} {blue} {purple}
    back_title: Special cards
    back_text: |
      {drone} **Drone.** Half honey, so it is easy to place.
      {worker} **Worker.** A player of your choice draws 1.
      {flower} **Flower.** All the others draw 1 (2 in a game of two).
      {bear} **Bear.** Must touch the honey of a drone or worker; ignores colours. Give away a card. Nothing may be played beside it.

  turn-aid:
    id: turn-aid
    card: {shape: rectangle, size: poker}
    template: aid
    back: aid
    count: 2
    color: "#8cc665"
    title: Your turn
    text: |
      {honeycomb} **Play** a card so that it touches 2 or more. Touch 3 or more to play again (not with a bear).
      {draw} Or **draw** 1 card.
      {swap} Or **discard** 1 and draw 2.
      {pot} **Score** the cards left in hand: honeycomb 5, bear 15, others 10. Lowest after 3 rounds wins.
    back_title: Advanced rules
    back_text: |
      {pot} **More bonuses.** Touch 3, 4 or 5 cards for 1, 2 or 3 plays. Touch 6 (not with a bear) to discard your hand and end the round.
      {bee} **More stings.** Each card touched beyond 2 adds 1 to the sting of a worker (you may split it) or flower.
      {honeycomb} **Connected play.** After your first turn, you may add a second card that touches your first, before any bonus plays.

piles:
  draw: {except: [queen, card-aid, turn-aid]}

rules:
  There are 108 cards: {exactly: 108}
  There is 1 queen: {cards: queen, exactly: 1}
  There are 70 honeycombs: {cards: honeycomb, exactly: 70}
  There are 10 drones: {cards: drone, exactly: 10}
  There are 15 workers: {cards: worker, exactly: 15}
  There are 5 flowers: {cards: flower, exactly: 5}
  There are 3 bears: {cards: bear, exactly: 3}
  There are 2 card aids: {cards: card-aid, exactly: 2}
  There are 2 turn aids: {cards: turn-aid, exactly: 2}
  Every playing card has six edges: {except: [card-aid, turn-aid], each: {edges: {length: 6}}}
  The queen's edges are all honey: {cards: queen, each: {edges: {holds: {honey: 6}}}}
  A honeycomb has two or three colours and no honey:
    cards: honeycomb
    each: {edges: {different: {at_least: 2, at_most: 3}, in: flowers}}
  No colour is favoured among the honeycombs:
    for_each: {color: flowers}
    cards: {kind: honeycomb, edges: $color}
    same: true
  There are two drones of each colour:
    for_each: {color: flowers}
    cards: {kind: drone, edges: $color}
    exactly: 2
  A drone has three honey edges and three of one colour:
    cards: drone
    each: {edges: {holds: {honey: 3}, different: 2}}
  A worker's six edges all differ, and one is honey:
    cards: worker
    each: {edges: {different: 6, holds: {honey: 1}}}
  No two workers are the same card turned round: {cards: worker, unique: {edges: turned}}
  There is one flower of each colour:
    for_each: {color: flowers}
    cards: {kind: flower, edges: $color}
    exactly: 1
  A flower is one colour all round: {cards: flower, each: {edges: {different: 1, in: flowers}}}
  A bear's edges are all bark: {cards: bear, each: {edges: {holds: {bark: 6}}}}
  Only bears have bark edges: {cards: {edges: bark}, except: bear, exactly: 0}
  A honeycomb is 5 points: {cards: honeycomb, each: {points: 5}}
  A drone, a worker or a flower is 10 points: {cards: [drone, worker, flower], each: {points: 10}}
  A bear is 15 points: {cards: bear, each: {points: 15}}
  Three players can be dealt 9 each: {cards: {pile: draw}, deal: {hand: 9, players: 3}}
  Five players can be dealt 8 each: {cards: {pile: draw}, deal: {hand: 8, players: 5}}

playtest:
  players: [2, 3, 4, 5]
  games: 500
  goals:
    Three rounds take 40 to 120 turns: {turns: {at_least: 40, at_most: 120}}
    Nine turns in ten have a play: {measure: {Turns with no play: {at_most: 10%}}}
    Each seat wins one game in eight or more: {seat: {at_least: 12.5%}}
    No game stalls: {stalled: {at_most: 0%}}
