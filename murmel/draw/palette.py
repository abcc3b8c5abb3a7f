"""Colours, each with a second sign, so that nothing depends on colour alone."""

INK = "#22252b"
PAPER = "#ffffff"
GREY = "#5f6672"
PALE = "#d5d8de"
MIST = "#eef0f3"  # behind a row or a cell
CARD = "#fbf7ec"  # behind the pieces

FILL = {"red": "#cf2f2a", "yellow": "#f6c716", "green": "#1d7f45", "blue": "#2362c9"}
ON_FILL = {"red": PAPER, "yellow": INK, "green": PAPER, "blue": PAPER}
OTHER_MARBLES = {  # each with the colour to write on it
    "white": (PAPER, INK),
    "black": (INK, PAPER),
    "grey": (PALE, INK),
    "orange": ("#f59f2b", INK),
    "purple": ("#6a3d9a", PAPER),
    "pink": ("#f4a6b7", INK),
    "brown": ("#7a4a21", PAPER),
}
MARKER = {"red": "o", "yellow": "^", "green": "s", "blue": "D"}  # matplotlib's names

STICK_FILL = {"A": "#ffd9a3", "B": "#cfc4f5"}

PHASE_FILL = {
    "harvest": "#8fce7a",
    "trade": "#f2b45a",
    "race": "#7db4ea",
    "roll": "#c9a3e6",
    "over": PALE,
}

# On every chart, what was seen is a filled bar and what is exact is a dark mark or line.
SEEN = "#5b9bd5"
EXACT = "#b3390a"
LIT = "#ffe066"
