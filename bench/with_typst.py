"""The benchmark's sheets from plain typst, which checks nothing: `with_typst.py DECK OUT.pdf FONTS`.

DECK is a table of cards or a folder of finished faces. Eight go on an A4 page, with a bleed and crop marks.
FONTS is the folder that holds DejaVu Sans, which spares typst the search of all the system's fonts.
"""

import json
import sys
from pathlib import Path

import typst

SHEETS = """
#set page("a4", flipped: true, margin: 0pt)
#let put(x, y, it) = place(dx: x, dy: y, it)
#let cell = (width: 198pt, height: 270pt)
#let (left, top) = (148.5mm - 2 * cell.width, 105mm - cell.height)
#let cuts(at, step, count) = for n in range(count) { (at + n * step + 9pt, at + (n + 1) * step - 9pt) }
#let marks = {
  set line(length: 12pt, stroke: 0.3pt)
  for y in (top - 14pt, 210mm - top + 2pt) {
    for x in cuts(left, cell.width, 4) { put(x, y, line(angle: 90deg)) }
  }
  for x in (left - 14pt, 297mm - left + 2pt) {
    for y in cuts(top, cell.height, 2) { put(x, y, line()) }
  }
}
#for eight in cards.chunks(8) {
  page({
    marks
    for (n, card) in eight.enumerate() {
      put(left + calc.rem(n, 4) * cell.width, top + calc.quo(n, 4) * cell.height, box(..cell, face(card)))
    }
  })
}
"""
FROM_TABLE = """
#set text(font: "DejaVu Sans", size: 9pt)
#let cards = csv(sys.inputs.cards, row-type: dictionary)
#let face(card) = {
  let tint = rgb(card.color)
  place(rect(width: 100%, height: 100%, fill: tint))
  place(dx: 18pt, dy: 18pt, rect(width: 162pt, height: 234pt, radius: 6pt, fill: white))
  place(dx: 24pt, dy: 27pt, strong(text(11pt, card.name)))
  let cost = align(center + horizon, strong(text(white, card.cost)))
  place(dx: 152pt, dy: 21pt, circle(radius: 11pt, inset: 0pt, fill: tint, cost))
  place(dx: 24pt, dy: 46pt, image(card.art, width: 150pt, height: 108pt))
  place(dx: 24pt, dy: 158pt, text(7pt, card.kind))
  place(dx: 24pt, dy: 168pt, block(width: 150pt, par(leading: 3.5pt, card.text)))
  place(dx: 158pt, dy: 240pt, strong(card.power))
}
"""
FROM_FACES = """
#let cards = json(bytes(sys.inputs.cards))
#let face(name) = image(name, width: 100%)
"""

deck = Path(sys.argv[1])
if deck.is_dir():
    root, source, cards = deck, FROM_FACES, json.dumps(sorted(path.name for path in deck.iterdir()))
else:
    root, source, cards = deck.parent, FROM_TABLE, deck.name
typst.compile(
    (source + SHEETS).encode(),
    sys.argv[2],
    root=str(root),
    sys_inputs={"cards": cards},
    font_paths=sys.argv[3:],
    ignore_system_fonts=True,
)
