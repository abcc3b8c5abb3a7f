"""The rules on two pages, with the default reading wherever the rulebook is silent."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepInFrame, Paragraph, Table

from murmel.draw.board import art
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.printing.paper import FONT, STYLES, paragraph, room
from murmel.printing.pen import Drawing
from murmel.text import _


def rule_sheets(edition: Edition, paper: str) -> Iterator[list[Flowable]]:
    for page in (_first_page(), _second_page(edition)):
        # A language with longer words gets slightly smaller letters, never a third page.
        yield [KeepInFrame(*room(paper), page, mode="shrink")]


def _part(heading: str, *points: str) -> list[Flowable]:
    return [
        paragraph(heading, "heading"),
        *(paragraph(point, "rule item", "•") for point in points),
    ]


def _first_page() -> list[Flowable]:
    return [
        paragraph(_("Murmel Fiff: how to play"), "title"),
        paragraph(
            _(
                "Two to four marmots want their four apples safely stored. They pick apples of "
                "every colour, trade them, and then race home."
            ),
            "rule",
        ),
        *_part(
            _("Getting ready"),
            _(
                "Put the 16 apples on the tree and each marmot in its burrow. A marmot that "
                "nobody plays is sick: it stays there and cannot win, but its apples are in play."
            ),
            _(
                "Take a strip for your stack. Lay your first apple on place 1 and each new one "
                "above it: the highest is your top apple. Stored apples go on the four places by "
                "their burrow, and stay there."
            ),
            _("Whoever has the next birthday starts. Turns go round: Red, Yellow, Green, Blue."),
        ),
        *_part(
            _("Your turn"),
            _(
                "Throw both sticks and add the pips. The same pips on both is a doublet: play "
                "it, then throw again. Two zeros are no doublet."
            ),
            _(
                "On the ring of flowers, walk all your pips one way round, left or right. From "
                "your burrow, follow either arrow, count that flower as 1, and walk on away from "
                "the other arrow. With 0 pips you stay put, and do not pick, swap or pick up."
            ),
        ),
        *_part(
            _("Phase 1: the harvest"),
            _(
                "Where you stop, pick an apple of that flower's colour, if the tree still has "
                "one. If only one way gets you an apple, you must go that way."
            ),
            _(
                "Symbols do nothing yet, and marmots may share a flower. Once the tree is bare, "
                "the very next throw belongs to phase 2."
            ),
        ),
        *_part(
            _("Phase 2: the trade"),
            _(
                "Walk. If you stop where others stand, swap strips with one of them, apples and "
                "all, even if a strip is empty. Then add any apples lying there to your stack, "
                "the lowest of the pile first."
            ),
            _(
                "Last, play the symbol that is on both sticks, even with 0 pips. If there are "
                "several, choose one; if there is none, nothing happens."
            ),
        ),
        _symbols(),
        paragraph(
            _(
                "The trade ends as soon as a marmot in play has four apples stored, doublet or "
                "not. If its stack is empty, it wins at once! If not, it starts the race. With "
                "several such marmots, go round from the thrower: the first with an empty stack "
                "wins, or else the first starts the race."
            ),
            "rule",
        ),
    ]


def _symbols() -> Table:
    rules = {
        "lightning": _(
            "Every marmot on a flower runs into its burrow. All but you first drop their top "
            "apple on their flower, going round from you. Each one that runs in stores its "
            "highest apple of its own colour, if it has one."
        ),
        "fiff": _(
            "Give your top apple to the marmot of that colour, unless it is your own. If that "
            "marmot is in its burrow, the apple is stored; if not, it goes on top of its stack."
        ),
        "apple": _("You may move your top apple to any lower place in your stack."),
        "claw": _(
            "If you can, you must take one apple onto your stack: another marmot's top apple, "
            "even in its burrow, or any apple lying on a flower."
        ),
        "wand": _("One wand is enough: choose any of the four symbols above."),
    }
    rows = [
        [_icon(name), Paragraph(f"<b>{escape(word(name))}.</b> {escape(rule)}", STYLES["rule"])]
        for name, rule in rules.items()
    ]
    look = [
        ("FONTNAME", (0, 0), (-1, -1), FONT),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("TOPPADDING", (0, 0), (-1, -1), 1),
        ("RIGHTPADDING", (0, 0), (-1, -1), 0),
    ]
    return Table(rows, [12 * mm, "*"], style=look, hAlign="LEFT", spaceAfter=3)


def _icon(name: str) -> Drawing:
    return Drawing(8 + 8j, lambda pen: pen.shapes(art.symbol(name), 4 + 4j, 8))


def _second_page(edition: Edition) -> list[Flowable]:
    return [
        *_part(
            _("Phase 3: the race"),
            _(
                "Each marmot in play adds the apples lying on the two flowers by its burrow to "
                "its stack, stores nothing, and goes to the track square of its colour."
            ),
            _(
                "Run one lap of {lap} squares along the arrows, by your pips. Symbols do nothing. "
                "Jump over a square where another marmot stands, without counting it.",
                lap=edition.lap,
            ),
            _(
                "Whenever you reach or pass a coloured square, even in a jump, store all the "
                "apples of that colour that you carry. Your own are stored at the end of your lap."
            ),
            _(
                "Back on your own square you are home, whoever stands there and however many "
                "pips are left. Go into your burrow, and throw no more."
            ),
            _(
                "The first marmot that is home with four apples stored wins. If you are waiting "
                "at home, you win the moment somebody delivers your last apple."
            ),
        ),
        *_part(
            _("Another game: the magic apple"),
            _(
                "Here the apples run, and the marmots watch. Put the four apples of each player "
                "on the tree. The youngest starts. The only symbol that counts is the wand."
            ),
            _(
                "If you begin your turn with no apple on the track, you have up to three tries "
                "for a wand; a doublet without the wand is just one try. Otherwise you throw once."
            ),
            _(
                "With a wand, one of your apples must fall from the tree onto your coloured "
                "square, and roll on by the pips. With no wand, or no apple of yours left on the "
                "tree, choose one of yours on the track and roll it. You must if you can."
            ),
            _(
                "An apple that ends its move on another one, of any colour, pushes it one square "
                "on. That one may push the next, and so on."
            ),
            _(
                "An apple that completes its lap, rolled or pushed, is stored at once and pushes "
                "nothing. It needs the exact number, and may not roll past its square."
            ),
            _(
                "A doublet earns one more throw, even if nothing could move, but not when you "
                "had no apple on the track and no wand. The first colour with four apples stored "
                "wins, even by somebody else's push."
            ),
        ),
        *_part(
            _("For the teacher"),
            _(
                "Two players can take two marmots each, Red and Green against Yellow and Blue. "
                "A player wins when either marmot does."
            ),
            _(
                "Murmel Fiff is a game by Kathi Kappler and Johann Rüttinger, with characters by "
                "Rolf Vogt (Drei Magier, 2003). The words and pictures here are our own, and we "
                "have no tie to the publisher. Where the rulebook leaves a question open, these "
                "pages give the same answer as the game on screen with its default readings."
            ),
        ),
    ]
