"""The board, its pieces and its graphs as SVG. Nothing here needs matplotlib."""
