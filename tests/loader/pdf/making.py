"""PDFs in the styles of other tools. Each face has a colour that tells its number, and a bar at its top."""

import io

import pypdfium2
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cardgen.loader.deck import read_deck

LETTER, POKER = (612, 792), (180, 252)
#: Numbers from here on are drawn as backs.
BACK = 100


def color(number):
    return (number % BACK * 9, 60, 200) if number < BACK else (number % BACK * 9, 180, 40)


def grid(columns, rows, size=POKER, gutter=0, page=LETTER):
    """Centred cells, row by row from the top, each as its bottom left corner and its size."""
    width, height = size
    left = (page[0] - columns * (width + gutter) + gutter) / 2
    top = (page[1] + rows * (height + gutter) - gutter) / 2
    return [
        (left + column * (width + gutter), top - height - row * (height + gutter), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def filled(pdf, number, cell, bleed=0, radius=0):
    x, y, width, height = cell
    pdf.setFillColorRGB(*(level / 255 for level in color(number)))
    pdf.roundRect(x - bleed, y - bleed, width + 2 * bleed, height + 2 * bleed, radius, stroke=0, fill=1)
    pdf.setFillGray(0)
    pdf.rect(x + 0.3 * width, y + 0.7 * height, 0.4 * width, 0.2 * height, stroke=0, fill=1)


def with_bleed(pdf, number, cell):
    filled(pdf, number, cell, bleed=9)


def outlined(pdf, number, cell):
    filled(pdf, number, cell, radius=9)
    pdf.roundRect(*cell, 9)


def titled(pdf, number, cell):
    filled(pdf, number, cell)
    pdf.drawString(cell[0] + 20, cell[1] + 20, f"Card {number}")


def domino(pdf, number, cell):
    x, y, width, height = cell
    outlined(pdf, number, cell)
    pdf.line(x, y + height / 2, x + width, y + height / 2)


def placed(pdf, number, cell):
    image = Image.new("RGB", (50, 70), color(number))
    ImageDraw.Draw(image).rectangle((15, 7, 35, 21), "black")
    pdf.drawImage(ImageReader(image), *cell)


def in_table(pdf, number, cell):
    """A white cell whose borders are thin rectangles, as a word processor draws them."""
    x, y, width, height = cell
    filled(pdf, number, (x + 20, y + 20, width - 40, height - 40))
    for border in ((x, y, width, 0), (x, y + height, width, 0), (x, y, 0, height), (x + width, y, 0, height)):
        pdf.rect(border[0] - 0.25, border[1] - 0.25, border[2] + 0.5, border[3] + 0.5, stroke=0, fill=1)


def margin_marks(pdf, cells, page=LETTER):
    for x, y, width, height in cells:
        pdf.lines([(at, end, at, end + 8) for at in (x, x + width) for end in (4, page[1] - 12)])
        pdf.lines([(end, at, end + 8, at) for at in (y, y + height) for end in (4, page[0] - 12)])


def crosses(pdf, cells):
    for x, y, width, height in cells:
        for u, v in ((x, y), (x + width, y), (x, y + height), (x + width, y + height)):
            pdf.lines([(u - 6, v, u + 6, v), (u, v - 6, u, v + 6)])


def make(path, pages, cells, draw=filled, marks=None, page=LETTER, **options):
    """A page is `rules`, `board`, or a number for each cell, with 0 for an empty one."""
    pdf = Canvas(str(path), page, **options)
    for content in pages:
        pdf.setLineWidth(0.4)
        if content == "rules":
            for line in range(40):
                pdf.drawString(60, 720 - 15 * line, f"Rule {line}: " + "draw a card and then play it, " * 3)
        elif content == "board":
            pdf.circle(300, 400, 280, fill=1)
        else:
            for number, cell in zip(content, cells, strict=False):
                if number:
                    draw(pdf, number, cell)
            if marks:
                marks(pdf, cells)
        pdf.showPage()
    pdf.save()
    return path


def scanned(path):
    """Replace each page by one picture of it."""
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        images = [page.render(150 / 72).to_pil() for page in document]
    pdf = Canvas(str(path), LETTER)
    for image in images:
        image.save(photo := io.BytesIO(), "JPEG", quality=90)
        pdf.drawImage(ImageReader(photo), 0, 0, *LETTER)
        pdf.showPage()
    pdf.save()
    return path


def read(path, keys=None, more=""):
    """The deck and its diagnostics, from the bare PDF or from a deck file with these keys."""
    if keys is None:
        return read_deck(path)
    path.with_name("deck.yaml").write_text(f"cards: {{file: {path.name}, {keys}}}\n{more}")
    return read_deck(path.with_name("deck.yaml"))


def numbers(deck, path):
    """Each copy's number, with that of its back if the PDF gave it one. Every face must stand upright."""
    sides = [
        [ref.finish.part for ref in (card.template, card.back) if ref and ref.finish.part]
        for card in deck.cards
    ]
    with pypdfium2.PdfDocument(path) as document:
        found = [tuple(_number(document, part) for part in parts) for parts in sides]
    return [
        it if len(it) > 1 else it[0]
        for it, card in zip(found, deck.cards, strict=True)
        for _ in range(card.count)
    ]


def _number(document, part):
    page, box = document[part.page].render().to_pil(), part.box
    image = page.crop((box.x, box.y, box.right, box.bottom)).rotate(-part.turn, expand=True).resize((32, 32))
    assert max(image.getpixel((16, 7))) < 40, "the bar is not at the top"
    red, green, _ = image.getpixel((16, 22))
    return round(red / 9) + (BACK if green > 120 else 0)


def sizes(deck):
    return {(round(card.format.width, 1), round(card.format.height, 1)) for card in deck.cards}


def codes(diagnostics):
    return sorted(item.code for item in diagnostics)


def ornate(pdf, number, cell):
    x, y, width, height = cell
    titled(pdf, number, cell)
    pdf.saveState()
    window = pdf.beginPath()
    window.circle(x + 90, y + 110, 50)
    pdf.clipPath(window, stroke=0)
    pdf.linearGradient(x, y, x + width, y + height, ("yellow", "green"))
    pdf.restoreState()
    pdf.drawInlineImage(Image.new("RGB", (8, 8), "orange"), x + 10, y + 200, 30, 30)
    pdf.setFillAlpha(0.5)
    pdf.drawCentredString(x + 90, y + 110, "50% (of (all)) \\")
    pdf.setFillAlpha(1)
