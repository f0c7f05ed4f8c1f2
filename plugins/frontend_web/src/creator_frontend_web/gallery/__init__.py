"""Formations: finding, drawing, importing and exporting them."""
