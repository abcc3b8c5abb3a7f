"""The table of all throws, and the sticks' faces, as HTML."""

from collections.abc import Set
from html import escape

from murmel.draw.board import art, svg
from murmel.draw.palette import INK, LIT, MIST, PALE, PAPER, STICK_FILL
from murmel.draw.tables.chances import action_of, equally_likely, fraction_text, outcome_label
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.sticks import Face, Throw
from murmel.text import _, ngettext

Cells = Set[tuple[int, int]]  # throws, by the face numbers of sticks A and B
ROOMY = 36  # cells; a larger table shows sums alone, and scrolls

STYLE = f"""<style>
.murmel-face {{ display: inline-flex; align-items: center; justify-content: center; gap: 3px;
  flex-wrap: wrap; padding: 3px 7px; border: 1.5px solid {INK}; border-radius: 9px; color: {INK};
  font-size: 22px; font-weight: 700; line-height: 1.2; vertical-align: middle; }}
.murmel-face small {{ font-size: 13px; font-weight: 400; }}
.murmel-stick-A {{ background: {STICK_FILL["A"]}; }}
.murmel-stick-B {{ background: {STICK_FILL["B"]}; }}
.murmel-throws {{ max-height: 470px; overflow: auto; border-radius: 8px; background: {PAPER};
  color: {INK}; padding: 4px; }}
.murmel-throws table {{ border-collapse: separate; border-spacing: 4px; text-align: center; }}
.murmel-throws th {{ padding: 0; position: sticky; z-index: 1; background: {PAPER}; }}
.murmel-throws thead th {{ top: -4px; }}
.murmel-throws tbody th {{ left: -4px; }}
.murmel-throws th .murmel-face {{ display: flex; }}
.murmel-throws tbody .murmel-face {{ flex-wrap: nowrap; }}
.murmel-throws tbody td {{ position: relative; height: 64px; min-width: 88px; padding: 0;
  border: 3px solid transparent; border-radius: 8px; background: {MIST}; font-size: 14px;
  line-height: 1.15; }}
.murmel-throws tbody b {{ display: block; font-size: 26px; }}
.murmel-throws tbody .murmel-lit {{ background: {LIT}; border-color: {INK}; }}
.murmel-throws tbody .murmel-out {{ background: none; border: 3px dotted {PALE}; color: #6b7280; }}
.murmel-throws .murmel-out b {{ text-decoration: line-through; font-weight: 400; }}
.murmel-tick {{ position: absolute; top: 0; right: 3px; font-size: 16px; }}
.murmel-throws.murmel-tight tbody td {{ height: 26px; min-width: 36px; font-size: 11px; }}
.murmel-throws.murmel-tight tbody b, .murmel-tight .murmel-face {{ font-size: 15px; }}
.murmel-tight svg {{ width: 16px; height: 16px; }}
.murmel-tight .murmel-tick {{ font-size: 10px; right: 0; }}
@media (max-width: 540px) {{
  .murmel-throws table {{ border-spacing: 2px; }}
  .murmel-throws tbody td {{ min-width: 58px; font-size: 12px; }}
  .murmel-throws .murmel-face {{ padding: 3px 2px; gap: 1px 3px; font-size: 18px; }}
  .murmel-throws tbody .murmel-face {{ flex-wrap: wrap; }}
  .murmel-throws svg {{ width: 18px; height: 18px; }}
}}
</style>"""


def face_html(face: Face, stick: str) -> str:
    """A face in its stick's colour, with the stick's letter for those who cannot see that."""
    symbols = "".join(
        f'<svg viewBox="-52 -52 104 104" width="24" height="24" role="img">'
        f"<title>{escape(word(symbol))}</title>{svg.shapes(art.symbol(symbol))}</svg>"
        for symbol in face.symbols
    )
    return (
        f'<span class="murmel-face murmel-stick-{stick}">'
        f"<small>{stick}</small> {face.pips} {symbols}</span>"
    )


def throw_html(throw: Throw, label: str) -> str:
    """One throw on a line: both faces, and what they mean."""
    meaning = ngettext("{n} pip", "{n} pips", throw.pips), outcome_label(action_of(throw))
    faces = f"{face_html(throw.face_a, 'A')} {face_html(throw.face_b, 'B')}"
    return f"{STYLE}{escape(label)} {faces} → {escape(', '.join(meaning))}"


def throw_table_html(edition: Edition, out_of: int, lit: Cells, given: Cells | None = None) -> str:
    """Stick A down the side, B along the top. Throws that are not in `given` are struck out.

    Where the throws are not equally likely, each shows its chance over `out_of`.
    """
    roomy, even = len(edition.throws) <= ROOMY, equally_likely(edition)
    ruled_out, is_lit = escape(_("ruled out")), escape(_("lit"))

    def cell(throw: Throw) -> str:
        notes = [outcome_label(action_of(throw))] if roomy else []
        if not even:
            notes.append(fraction_text(throw.chance, out_of))
        text = f"<b>{throw.pips}</b>{'<br>'.join(map(escape, notes))}"
        if given is not None and (throw.a, throw.b) not in given:
            return f'<td class="murmel-out" title="{ruled_out}">{text}</td>'
        if (throw.a, throw.b) not in lit:
            return f"<td>{text}</td>"
        tick = f'<span class="murmel-tick" role="img" aria-label="{is_lit}">✓</span>'
        return f'<td class="murmel-lit">{tick}{text}</td>'

    top = "".join(f'<th scope="col">{face_html(face, "B")}</th>' for face in edition.stick_b)
    body = "".join(
        f'<tr><th scope="row">{face_html(face, "A")}</th>{"".join(map(cell, throws))}</tr>'
        for face, throws in zip(edition.stick_a, edition.table, strict=True)
    )
    name = escape(_("All throws: stick A down the side, stick B along the top"))
    return (
        f'{STYLE}<div class="murmel-throws{"" if roomy else " murmel-tight"}" tabindex="0" '
        f'role="region" aria-label="{name}"><table><thead><tr><td></td>{top}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )
