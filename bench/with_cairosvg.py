"""The plain way from SVG to sheets: `with_cairosvg.py FOLDER OUT.pdf`, eight faces to an A4 page.

The faces are ready-made, so this does no loading, checking or text layout.
"""

import io
import sys
from pathlib import Path

import cairosvg
import pypdf

writer = pypdf.PdfWriter()
for number, face in enumerate(sorted(Path(sys.argv[1]).glob("*.svg"))):
    if number % 8 == 0:
        page = writer.add_blank_page(842, 595)
    [painted] = pypdf.PdfReader(io.BytesIO(cairosvg.svg2pdf(face.read_bytes(), unsafe=True))).pages
    page.merge_translated_page(painted, 25 + number % 4 * 198, 27 + number % 8 // 4 * 270)
writer.write(sys.argv[2])
