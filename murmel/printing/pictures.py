"""What a notebook shows, as a file to keep.

Everything draws itself as a matplotlib figure or as SVG already. This only changes the format.
"""

import io
import os
import re
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from murmel.draw.board.film import Scene, scenes
from murmel.draw.sketch import Sketch
from murmel.draw.tables.ruled import draw_table
from murmel.draw.words import note_given
from murmel.files import PICTURES, PathLike, as_path, writing
from murmel.game.record import Game
from murmel.text import MurmelError, _, brief, can, listing, number

DOTS_PER_INCH, PIXELS_PER_INCH = 300, 96  # in print, and on screen
MOST_THROWS, FILM_ZOOM = 500, 0.8  # of a GIF
LETTERS_A_SECOND, LEAST_SECONDS, LAST_SECONDS = 25, 1.5, 10


def save_picture(thing: Any, path: PathLike) -> None:
    """Save what a notebook shows of something, sharp enough to print.

    thing: a position or a game, a networkx graph, a chain, a table (a pandas table too), or a
        matplotlib figure or its axes, such as a tree, a Venn diagram or a chart.
    path: a name that ends in .png, .svg or .pdf. A file of that name is replaced. With .gif, a
        `Game` of up to 500 throws becomes a film, with a picture and a few words for each throw.

    >>> import murmel
    >>> murmel.save_picture(murmel.new_game(), "board.png")
    >>> murmel.save_picture(murmel.Game(seed=3).play(limit=5), "game.gif")
    """
    if isinstance(thing, str | os.PathLike) and not isinstance(path, str | os.PathLike):
        example = f"save_picture(state, {os.fspath(thing)!r})"
        raise MurmelError(_("The file's name comes last, as in {example}.", example=example))
    path = as_path(path)
    if (suffix := path.suffix.lower()) not in PICTURES:
        raise MurmelError(
            _(
                "path: the name {name} must end in {endings}.",
                name=brief(path.name),
                endings=listing(PICTURES, "or"),
            )
        )
    if not os.path.isdir(path.parent):
        raise MurmelError(
            _("There is no folder {path}. Check its name.", path=path.parent.absolute())
        )
    try:
        with note_given(False), writing(path) as file:  # a file leaves the page that gave the note
            file.write(_film(thing) if suffix == ".gif" else _converted(_drawn(thing), suffix))
    except ModuleNotFoundError as error:
        missing = _("This needs {name}, which is not installed here.", name=error.name)
        if sys.platform == "emscripten" and suffix != ".svg":
            missing += " " + _("In a browser, try a name that ends in .svg.")
        raise MurmelError(missing) from None


def _drawn(thing: Any) -> Any:
    """Its SVG, its figure, or a sketch, which has both."""
    if isinstance(thing, nx.Graph):
        from murmel.draw.charts.graph import draw_graph

        return draw_graph(thing)
    if isinstance(thing, Sketch):  # a tree, in a browser without matplotlib
        return thing
    if can(thing, "diagram"):  # a chain, which says if it is too large for one
        thing = thing.diagram()
    if can(thing, "_repr_svg_") and (svg := thing._repr_svg_()):
        return svg
    for figure in (thing, getattr(thing, "figure", None)):  # axes have one
        if can(figure, "savefig"):
            return figure
    is_series = can(thing, "to_frame") and not can(thing, "_repr_html_")
    table = thing.to_frame() if is_series else thing
    if can(table, "_repr_html_") and (sketch := draw_table(table._repr_html_() or "")):
        return sketch
    raise MurmelError(
        _(
            "thing: {given} has no picture. Give a position such as new_game(), a game, a graph, "
            "a chain, a table or a figure.",
            given=brief(thing),
        )
    )


def _converted(drawn: Any, suffix: str) -> bytes:
    if isinstance(drawn, Sketch):
        drawn = drawn.svg if suffix == ".svg" else drawn.figure()
    if isinstance(drawn, str):
        return {".svg": _svg, ".png": _png, ".pdf": _pdf}[suffix](drawn)
    from murmel.draw.charts.figures import settings

    content = io.BytesIO()
    with settings({"pdf.fonttype": 42}):  # letters that can be searched and copied
        drawn.savefig(content, format=suffix[1:], dpi=DOTS_PER_INCH, bbox_inches="tight")
    return content.getvalue()


def _svg(svg: str) -> bytes:
    """Without the signs that XML forbids, and with links as programs older than SVG 2 read them."""
    svg = re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", svg)
    svg = svg.replace("<svg ", '<svg xmlns:xlink="http://www.w3.org/1999/xlink" ', 1)
    return svg.replace("<use href=", "<use xlink:href=").encode()


def _in_font(svg: str, font: str) -> bytes:
    return _svg(re.sub('font-family="[^"]*"', f'font-family="{font}"', svg))


def _png(svg: str, zoom: float = DOTS_PER_INCH / PIXELS_PER_INCH) -> bytes:
    """In the font of our printouts. The computer's own help out only where that lacks a sign."""
    from matplotlib import get_data_path
    from resvg_py import svg_to_bytes

    from murmel.printing.paper import unprintable

    fonts = Path(get_data_path(), "fonts", "ttf")
    return svg_to_bytes(
        _in_font(svg, "DejaVu Sans").decode(),
        zoom=zoom,
        font_files=[str(fonts / f"DejaVuSans{kind}.ttf") for kind in ("", "-Bold")],
        skip_system_fonts=not unprintable(svg),
    )


def _pdf(svg: str) -> bytes:
    from reportlab.graphics import renderPDF
    from reportlab.pdfbase.pdfmetrics import stringWidth
    from svglib.svglib import svg2rlg

    from murmel.printing.paper import BOLD, FONT, printable

    # ElementTree would give each tag a prefix, behind which svglib finds no <defs>.
    tree = ElementTree.fromstring(_in_font(re.sub(' xmlns="[^"]*"', "", svg), FONT))
    for label in tree.iter("text"):
        label.text = printable(label.text or "")
        # svglib does not squeeze a text into its room, so it gets smaller letters.
        if room := label.get("textLength"):
            font = BOLD if label.get("font-weight") else FONT
            fitting = float(room) / stringWidth(label.text or " ", font, 1)
            label.set("font-size", str(min(fitting, float(label.attrib["font-size"]))))
    drawing = svg2rlg(io.BytesIO(ElementTree.tostring(tree)))
    assert drawing
    drawing.initialFontName = FONT  # or the PDF names a font that it lacks
    return renderPDF.drawToString(drawing)


def _film(game: Any) -> bytes:
    if not isinstance(game, Game) or not game.throws:
        raise MurmelError(
            _(
                "thing: a .gif shows a game that has been played, such as Game().play(). Save "
                "anything else as .png, .svg or .pdf."
            )
        )
    if game.throws > MOST_THROWS:
        throws = [n for n, state in enumerate(game.states) if state.awaits_throw]
        example = f"game.branch({throws[MOST_THROWS]})"
        raise MurmelError(
            _(
                "thing: this game has {n} throws, and a .gif has room for {most}. For its "
                "beginning, save {example}.",
                n=number(game.throws),
                most=number(MOST_THROWS),
                example=example,
            )
        )
    import numpy as np
    from PIL import Image

    def painted(scene: Scene) -> Image.Image:
        return Image.open(io.BytesIO(_png(scene.svg, FILM_ZOOM))).convert("RGB")

    # A GIF has 256 colours. If all frames share them, each holds only what has changed.
    film = list(scenes(game))
    samples = [np.asarray(painted(scene)) for scene in film[:: len(film) // 8 + 1]]
    strip = Image.fromarray(np.vstack(samples))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    frames = (painted(scene).quantize(palette=palette, dither=Image.Dither.NONE) for scene in film)

    seconds = [max(LEAST_SECONDS, len(scene.words) / LETTERS_A_SECOND) for scene in film]
    seconds[-1] += LAST_SECONDS
    content = io.BytesIO()
    times = [round(1000 * n) for n in seconds]
    next(frames).save(content, "GIF", save_all=True, append_images=frames, duration=times, loop=0)
    return content.getvalue()
