"""The whole game as one PDF. Lengths in its drawings are millimetres."""

from collections.abc import Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepInFrame, PageBreak, Paragraph, Table

from murmel.draw.board import art, scenery
from murmel.draw.board.layout import centre
from murmel.draw.board.plan import BOARD, GridPlan, Spot, plan_of
from murmel.draw.board.svg import Point, placed, shapes, tag, text
from murmel.draw.palette import FILL, GREY, INK
from murmel.draw.rule_book import RULES, rule_text
from murmel.draw.words import edition_note, goal, letter, note_given, word
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.game.names import COLOURS, Colour
from murmel.game.setup import Setup, make_setup
from murmel.printing.paper import (
    FONT,
    SHADE,
    STYLES,
    box,
    build_pdf,
    drawing,
    label,
    line,
    paragraph,
    room,
)
from murmel.printing.stick_sheets import dice_sheet, stick_sheets, tally_sheet
from murmel.text import _

WIDTH = 184  # of a drawing; it fits both papers
TILE = 16  # the side of an apple's card


@note_given(False)  # the paper leaves the page that gave the note
def game_pdf(edition: EditionLike = None, *, paper: str = "a4", **readings: Any) -> bytes:
    """Rules, board, pieces, sticks, dice table and tally sheet, each on sheets of its own."""
    edition = as_edition(edition)
    setup = make_setup(edition=edition, **readings)
    sheets = [
        # A language with longer words gets slightly smaller letters, never a third page.
        [KeepInFrame(*room(paper), _first_rules(setup), mode="shrink")],
        [KeepInFrame(*room(paper), _last_rules(setup), mode="shrink")],
        [paragraph(_("The board"), "title"), _board(edition)],
        *_tree_sheet(edition),
        *_track_sheets(edition),
        _pieces_sheet(edition.apples),
        *stick_sheets(edition),
        dice_sheet(edition),
        tally_sheet(edition),
    ]
    story: list[Flowable] = [part for sheet in sheets for part in (*sheet, PageBreak())]
    return build_pdf(story[:-1], title="Murmel Fiff", paper=paper, note=edition_note(edition))


# The rules: those of the stepper, and what only a game on a table needs

SYMBOL_OF_RULE = {"S5": "wand", "T5": "lightning", "T6": "fiff", "T7": "apple", "T8": "claw"}


def _first_rules(setup: Setup) -> list[Flowable]:
    aim = _(
        "Two to four marmots play. Each wants to store {apples} of its own colour. They pick "
        "apples of every colour, trade them, and then race home.",
        apples=goal(setup.edition.apples),
    )
    start = _(
        "Put {apples} of each colour on the tree, and each marmot in its burrow. A marmot that "
        "nobody plays is sick: it stays there and cannot win, but its colour is in play.",
        apples=goal(setup.edition.apples),
    )
    stack = _(
        "Take a strip for your stack. Lay your first apple on place 1 and each new one above it: "
        "the highest is your top apple. Stored apples go in the box by their burrow, and stay "
        "there."
    )
    first = _("Whoever has the next birthday starts.")
    bridges = _("Where two paths cross, one is a bridge: you can turn only on a square.")
    if not setup.edition.board.is_ring:
        start += " " + bridges
    return [
        paragraph(_("Murmel Fiff: how to play"), "title"),
        paragraph(aim, "rule"),
        *_part(setup, _("Getting ready"), start, stack + " " + first),
        *_part(setup, _("Your turn"), letters="SM"),
        *_part(setup, _("Phase 1: the harvest"), letters="H"),
        *_part(setup, _("Phase 2: the trade"), letters="T"),
    ]


def _last_rules(setup: Setup) -> list[Flowable]:
    magic_apple = _(
        "Here the apples run, and the marmots watch. Put {apples} of each player's colour on the "
        "tree. The youngest starts. The only symbol that counts is the wand.",
        apples=goal(setup.edition.apples),
    )
    teams = _(
        "Two players can take two marmots each, Red and Green against Yellow and Blue. A player "
        "wins when either marmot does."
    )
    credit = _(
        "Murmel Fiff is a game by Kathi Kappler and Johann Rüttinger, with characters by Rolf Vogt "
        "(Drei Magier, 2003). The words and pictures here are our own, and we have no tie to the "
        "publisher. Where the rulebook leaves a question open, these pages give the same answer as "
        "the game on screen with its default readings."
    )
    return [
        *_part(setup, _("Phase 3: the race"), letters="R"),
        *_part(setup, _("Another game: the magic apple"), magic_apple, letters="A"),
        *_part(setup, _("For the teacher"), teams, credit),
    ]


def _part(setup: Setup, heading: str, *paragraphs: str, letters: str = "") -> Iterator[Flowable]:
    """A heading, some paragraphs, and each rule whose id begins with one of the letters."""
    yield paragraph(heading, "heading")
    yield from (paragraph(words, "rule") for words in paragraphs)
    for rule, (title, _words) in RULES.items():
        if rule[0] not in letters:
            continue
        markup = f"<b>{escape(_(title))}.</b> {escape(rule_text(rule, setup))}"
        said = Paragraph(markup, STYLES["rule"])
        if symbol := SYMBOL_OF_RULE.get(rule):
            icon = drawing(placed(shapes(art.symbol(symbol)), 4, 4, 8), 8, 8)
            look = [
                ("FONTNAME", (0, 0), (-1, -1), FONT),
                ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
                ("TOPPADDING", (0, 0), (-1, -1), 0),
                ("RIGHTPADDING", (0, 0), (-1, -1), 0),
            ]
            yield Table([[icon, said]], [12 * mm, "*"], style=look, hAlign="LEFT")
        else:
            yield said


# The board is the screen's, without the grass. Its parts measure in units, BOARD to the side.

STORE = 23  # the height of the places for stored apples, above and below the board
FLOWER, STONE = 42, 27  # the radius of a square of the meadow, and of the track, in units
LONGEST_ON_BOARD = 32  # the squares of a longer lap would be closer than the pieces are wide
COLUMNS, ROWS, STEP = 8, 10, 72  # on a track sheet; STEP is in units


def _board(edition: Edition) -> Flowable:
    """No computer moves the pieces here, so the paths are dark, and nothing lies over them."""
    plan = plan_of(edition.board)
    is_grid = isinstance(plan, GridPlan)
    width = 9 if is_grid else 4 if len(edition.paths) < 30 else 1.5
    parts = [
        scenery.trail(route, Colour(str(start)), plan.radius)
        if is_grid and kind == "burrow"
        else scenery.path(route, INK, width)
        for ((kind, start), _end), route in plan.paths.items()
    ]
    parts.append(scenery.squares(edition, FLOWER))
    scale = min(1, plan.radius / FLOWER)
    for square, flower in enumerate(edition.flowers):
        x, y = centre(edition, ("meadow", square))
        parts += [placed(scenery.lettered("flower", flower), x, y - 7 * scale, 56 * scale)]
        parts += [text(str(square), x, y + 30 * scale, 15 * scale)]
    parts.append("" if plan.is_tree_aside else _tree(plan.tree))
    for colour in COLOURS:
        burrow = plan.spots["burrow", colour]
        outside = burrow.point(0, -46 if burrow.y < BOARD / 2 else 40)
        parts += [scenery.burrow(edition, colour), label(word(colour), *outside, 17, 100, True)]
        for square in () if is_grid else edition.board.exits[colour.seat]:  # a trail has its own
            parts.append(scenery.arrow(burrow.point(0, 0), plan.centre(("meadow", square)), INK))
    if edition.lap <= LONGEST_ON_BOARD:
        places = [centre(edition, ("track", square)) for square in range(edition.lap)]
        parts += [scenery.track(edition, STONE), _numbers(places, edition.board.owners)]
    else:
        note = _("A lap of {n} squares does not fit here: use the track sheets.", n=edition.lap)
        parts.append(label(note, BOARD / 2, BOARD - 28, 14, BOARD))
    board = placed(scenery.definitions() + "".join(parts), 0, STORE, 100 * WIDTH / BOARD)
    stores = "".join(_store(colour, edition.apples) for colour in COLOURS)
    return drawing(board + stores, WIDTH, WIDTH + 2 * STORE)


def _tree(spot: Spot) -> str:
    name = label(_("Apple tree"), *spot.point(0, -14), 20 * spot.scale, 160 * spot.scale, True)
    return scenery.tree(spot) + name


def _tree_sheet(edition: Edition) -> Iterator[list[Flowable]]:
    if plan_of(edition.board).is_tree_aside:
        how = _("Paths cross the middle of this board, so lay the tree beside it.")
        tree = drawing(_tree(Spot(WIDTH / 2, 75, 0.6)), WIDTH, 150)
        yield [paragraph(_("Apple tree"), "title"), paragraph(how), tree]


def _numbers(places: list[Point], owners: Sequence[Colour | None], first: int = 0) -> str:
    """Those of the track's squares. A corner has its number under its letter."""
    return "".join(
        text(str(n), x, y + 15, 9) if owner else text(str(n), x, y, 14, GREY)
        for n, ((x, y), owner) in enumerate(zip(places, owners, strict=True), first)
    )


def _store(colour: Colour, apples: int) -> str:
    """The places for stored apples, in the burrow's corner of the sheet."""
    x = WIDTH / 4 if colour in ("red", "blue") else 3 * WIDTH / 4
    y = STORE / 2 - 1 if colour in ("red", "yellow") else WIDTH + 1.5 * STORE + 1
    parts = [
        box(x, y, WIDTH / 2 - 3, STORE - 3, stroke=FILL[colour], stroke_width=1, rx=2),
        label(word(colour), x - 34.5, y - 2.5, 4, 16, bold=True),
        label(_("stored"), x - 34.5, y + 2.5, 3.2, 16),
    ]
    for apple in range(apples):
        spot = x - 17 + apple * (TILE + 1.3)
        parts.append(box(spot, y, TILE, TILE, stroke=GREY, rx=1))
        parts.append(text(letter(colour), spot, y, 5, GREY))
    return "".join(parts)


def _track_sheets(edition: Edition) -> Iterator[list[Flowable]]:
    """For a long lap. The squares wind down each sheet, to the right and back."""
    if edition.lap <= LONGEST_ON_BOARD:
        return
    for first in range(0, edition.lap, COLUMNS * ROWS):
        owners = edition.board.owners[first : first + COLUMNS * ROWS]
        places = []
        for n in range(len(owners)):
            row, along = divmod(n, COLUMNS)
            column = COLUMNS - 1 - along if row % 2 else along
            places.append(((column + 0.5) * STEP, (row + 0.5) * STEP))
        track = scenery.path(places, scenery.SAND, 50)
        track += scenery.stones(places, owners, False, STONE) + _numbers(places, owners, first)
        last, unit = first + len(owners) - 1, WIDTH / (COLUMNS * STEP)
        after = _(
            "Follow the arrows. After square {last} comes square {next}.",
            last=last,
            next=(last + 1) % edition.lap,
        )
        yield [
            paragraph(_("The track: squares {first} to {last}", first=first, last=last), "title"),
            paragraph(after + " " + _("The coloured squares are the corners.")),
            drawing(placed(track, 0, 0, 100 * unit), WIDTH, (ROWS - 0.1) * STEP * unit),
        ]


# Marmots, apples, and the strips that stand in for the marmots' stacks

STRIP, PLACES = 21, 12  # a strip's width, and its places; a longer stack goes on past its end
MARMOT_WIDTH, MARMOT_HEIGHT, FOOT = 18, 24, 14


def _pieces_sheet(apples: int) -> list[Flowable]:
    how = _(
        "Cut along the solid lines. Fold each marmot on the dashed lines into a tent, and glue "
        "its two grey feet on top of each other. Each marmot gets one strip for the apples that "
        "it carries. There is one spare apple of each colour: keep it out of the game."
    )
    parts = [scenery.definitions(), label(_("Spare apples"), 139.5, 164.5, 3.2, 4 * TILE)]
    for seat, colour in enumerate(COLOURS):
        parts.append(placed(_strip(), 0.5 + (seat + 0.5) * STRIP, 203, 100))
        parts.append(placed(_marmot(colour), 105 + seat * (MARMOT_WIDTH + 5), 40, 100))
        x, spare = 115.5 + seat * TILE, 176
        for y in [*(104 + apple * TILE for apple in range(apples)), spare]:
            parts += [box(x, y, TILE, TILE), placed(scenery.lettered("apple", colour), x, y, 13)]
    title = paragraph(_("Marmots, apples and stacks"), "title")
    return [title, paragraph(how), drawing("".join(parts), WIDTH, 204)]


def _strip() -> str:
    """Its origin is the middle of its lower edge."""
    foot = 9
    height = foot + PLACES * TILE + 1
    parts = [
        box(0, -height / 2, STRIP, height),
        label(_("Stack"), 0, -6.3, 3.6, STRIP - 3, bold=True),
        label(_("bottom"), 0, -2.5, 2.8, STRIP - 3),
    ]
    for place in range(PLACES):
        y = -foot - (place + 0.5) * TILE
        parts.append(box(0, y, TILE - 1.5, TILE - 1.5, SHADE, stroke=None, rx=2))
        parts.append(text(str(place + 1), 0, y, 4.5, GREY))
    return "".join(parts)


def _marmot(colour: Colour) -> str:
    """Front and back meet at the ridge, which is the origin."""
    half = MARMOT_WIDTH / 2
    front = box(0, MARMOT_HEIGHT + FOOT / 2, MARMOT_WIDTH, FOOT, SHADE, stroke=None)
    front += placed(scenery.lettered("marmot", colour), 0, 0.55 * MARMOT_HEIGHT, MARMOT_WIDTH - 0.5)
    parts = [front, tag("g", front, transform="rotate(180)")]
    for y in (-MARMOT_HEIGHT, 0, MARMOT_HEIGHT):
        parts.append(line(complex(-half, y), complex(half, y), is_fold=True))
    return "".join(parts) + box(0, 0, MARMOT_WIDTH, 2 * (MARMOT_HEIGHT + FOOT))
