"""Lay cards out on sheets of paper. Pure geometry: nothing here knows what a face shows, or what a PDF is."""

from cardgen.impose.sheets import correction_matrix, impose

__all__ = ["correction_matrix", "impose"]
