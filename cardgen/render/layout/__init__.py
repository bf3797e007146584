"""`<row>` and `<column>`: read into boxes, laid out as CSS flexbox does, and written back as plain SVG."""
