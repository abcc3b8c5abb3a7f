"""The whole game as one PDF."""

from reportlab.platypus import Flowable, PageBreak

from murmel.draw.words import edition_note, note_given
from murmel.game.edition import EditionLike, as_edition
from murmel.printing.board_sheets import board_sheets
from murmel.printing.paper import build_pdf
from murmel.printing.pieces_sheet import pieces_sheet
from murmel.printing.rule_sheets import rule_sheets
from murmel.printing.stick_sheets import dice_sheet, stick_sheets
from murmel.printing.tally_sheet import tally_sheet


@note_given(False)  # the paper leaves the page that gave the note
def game_pdf(edition: EditionLike = None, *, paper: str = "a4") -> bytes:
    """Rules, board, pieces, sticks, dice table and tally sheet, each on sheets of its own."""
    edition = as_edition(edition)
    sheets = [
        *rule_sheets(edition, paper),
        *board_sheets(edition),
        pieces_sheet(),
        *stick_sheets(edition),
        dice_sheet(edition),
        tally_sheet(edition),
    ]
    story: list[Flowable] = [part for sheet in sheets for part in (*sheet, PageBreak())]
    return build_pdf(story[:-1], title="Murmel Fiff", paper=paper, note=edition_note(edition))
