"""The parts of a release: its cover, its page on what to print, and the PDF that holds them all."""
