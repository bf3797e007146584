# A comment that starts with `chosen:` marks what the game's own rules leave open.
name: Flight Paths  # chosen: a working title
credit: Rules from an untitled sheet by an unknown designer
# chosen: 2 to 4 players; nobody starts with a bee; the youngest goes first; chains are scored on paper;
# the game ends when the deck is too small for another full round
rulebook: rules.md

card: {size: poker}  # chosen: the size, and every kind and count below
template: path.svg
back: back.svg
icons: art           # an icon with a colour's name is that colour's flower

colors:
  white: "#ffffff"
  black: "#352c3d"
  peach: "#ffa27a"   # chosen: the third colour
tell_apart: [white, black, peach]

lists:
  flowers: [white, black, peach]

# `start` is one flower or two, and `any` is a dotted one.
# chosen: a dotted start that covers nothing takes any flowers, and gives none when you re-plant
# `end` is a list of branches, each a list of its flowers.
kinds:
  swap:
    for_each: {a and b: any 2 flowers in order}
    start: [$a]
    end: [[$b]]
    openings: 3
    count: 2
  fork:
    for_each: {c: flowers, a and b: any 2 other flowers}
    start: [$c]
    end: [[$a], [$b]]
    openings: 1
    count: 4
  bloom:
    for_each: {c: flowers, a and b: any 2 other flowers}
    start: [$c]
    end: [[$a, $b]]
    openings: 1
    count: 2
  harvest:
    for_each: {a and b: any 2 flowers, c: other flowers}
    start: [$a, $b]
    end: [[$c]]
    openings: 2
    honey: 1
    count: 3
  wild:
    for_each: {a: flowers}
    start: [any]
    end: [[$a]]
    openings: 2
    count: 2
  wild-harvest:
    for_each: {a: flowers}
    start: [any, any]
    end: [[$a]]
    openings: 1
    honey: 2

  bonus:
    template: bonus.svg
    back: bonus-back.svg
    count: 2         # chosen: two of each, and which honey goes with which colour
    text: Keep this hidden. At the end, score **1 point** for every two {$flower} in your supply.
    cards:
      - {title: Clover Honey, flower: white, art: art/clover-honey.svg}
      - {title: Peach Honey, flower: peach, art: art/peach-honey.svg}
      - {title: Cherry Honey, flower: black, art: art/cherry-honey.svg}
      - title: Drone Loan
        art: art/drone-loan.svg
        text: Whenever you like, discard this and a card from your path area to take a {bee}.

  bee-token:         # chosen: the tokens, and a size that fits an opening
    card: &token {shape: circle, size: 5/8in, bleed: 1/16in}
    template: token
    back: token
    id: bee-token
    art: art/bee.svg
    color: "#f6b21b"
    count: 48
  honey-token:
    card: *token
    template: token
    back: token
    id: honey-token
    art: art/honey.svg
    color: "#a85c08"
    count: 25
  flower-token:
    card: *token
    template: token
    back: token
    for_each: {flower: flowers}
    art: art/$flower.svg
    color: "#6fae4e"
    count: 15

piles:
  paths: {cards: [swap, fork, bloom, harvest, wild, wild-harvest]}
  bonus: {cards: bonus}

rules:
  There are 48 paths: {cards: {pile: paths}, exactly: 48}
  There are 12 swaps: {cards: swap, exactly: 12}
  There are 12 forks: {cards: fork, exactly: 12}
  There are 6 blooms: {cards: bloom, exactly: 6}
  There are 9 harvests: {cards: harvest, exactly: 9}
  There are 6 wilds: {cards: wild, exactly: 6}
  There are 3 wild harvests: {cards: wild-harvest, exactly: 3}
  There are 8 bonus cards: {cards: bonus, exactly: 8}
  There are two of each bonus card:
    for_each: {title: [Clover Honey, Peach Honey, Cherry Honey, Drone Loan]}
    cards: {title: $title}
    exactly: 2
  There are 48 bees: {cards: bee-token, exactly: 48}
  There are 25 honey tokens: {cards: honey-token, exactly: 25}
  There are 15 flowers of each colour:
    for_each: {flower: flowers}
    cards: {kind: flower-token, flower: $flower}
    exactly: 15
  Each colour starts as many paths as the others:
    for_each: {flower: flowers}
    cards: {start: $flower}
    same: true
  Each colour ends as many paths as the others:
    for_each: {flower: flowers}
    cards: {end: $flower}
    same: true
  A start is one or two flowers, of known colours or dotted:
    cards: &drawn-as-paths {template: path.svg}
    each: {start: {length: {at_least: 1, at_most: 2}, in: [flowers, any]}}
  An end is one or two flowers of known colours:
    cards: *drawn-as-paths
    each: {end: {length: {at_least: 1, at_most: 2}, in: flowers}}
  A path has 1 to 6 openings: {cards: *drawn-as-paths, each: {openings: [1, 2, 3, 4, 5, 6]}}
  A path has room for 7 honey:
    cards: *drawn-as-paths
    except: {honey: ""}
    each: {honey: [0, 1, 2, 3, 4, 5, 6, 7]}
  Honey takes the place of the sixth opening:
    cards: {template: path.svg, openings: {at_least: 6}, honey: {at_least: 1}}
    exactly: 0
  Two paths without a dotted start can plant the garden: {cards: {pile: paths}, except: {start: any}, at_least: 2}
  Four players can each pick 3 flowers of any one colour:
    for_each: {flower: flowers}
    cards: {kind: flower-token, flower: $flower}
    deal: {hand: 3, players: 4}
  There is a bee for every path: {cards: bee-token, at_least: {cards: {pile: paths}}}

playtest:
  players: [2, 3, 4]
  games: 1000
  goals:
    Neither of two seats is favoured: {players: 2, seat: {at_most: 55%}}
    No seat is left behind: {players: [3, 4], seat: {at_least: 20%, at_most: 38%}}
    A winner scores 8 or more: {measure: {Winning score: {at_least: 8}}}
    A tree is seldom cleared: {measure: {Trees cleared: {at_most: 2}}}
