"""What xlsx and ods have in common: a zip of XML, which is measured before it is unpacked."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from xml.parsers import expat

from murmel.tallies.reading.sheet import MOST_BYTES
from murmel.text import MurmelError, _, number

# All that a cut or altered file raises, in zipfile, in expat or in our handlers.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    expat.ExpatError,
    EOFError,
    OSError,
    LookupError,
    RuntimeError,
    ValueError,
    OverflowError,
)


def open_zip(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise MurmelError(
            _(
                "Unpacked, the workbook is larger than the limit of {size} MB. "
                "Save the throws alone, as CSV.",
                size=number(MOST_BYTES / 1e6),
            )
        )
    return archive


def unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size)  # never more than it declared


def parse(
    xml: bytes,
    start: Callable[[str, dict[str, str]], object],
    text: Callable[[str], object] | None = None,
    end: Callable[[str], object] | None = None,
) -> None:
    """Stream through XML, building no tree."""

    def refuse(*declaration: object) -> None:
        raise expat.ExpatError  # entities can make a small file endless; no workbook has any

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = start
    parser.CharacterDataHandler = text
    parser.EndElementHandler = end
    parser.Parse(xml, True)


def plain_number(stored: str) -> str:
    """A stored number as it is shown: 3 for 3.0, and for 2.9999999999999996."""
    return stored if stored.isdecimal() else f"{float(stored):.15g}"
