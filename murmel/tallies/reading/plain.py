"""CSV, TSV and typed text: the encoding, the separator, and the cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import Role, role
from murmel.tallies.reading.sheet import MOST_CELLS, Sheet, check_shape
from murmel.text import MurmelError, _

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_BRACKETED_PAIR = r"[(\[]\s*\d+\s*[,;|]\s*\d+\s*[)\]]"
_TOKEN = re.compile(_BRACKETED_PAIR + r'|\d+ ?\+ ?\d+(?!\S)|"[^"]*"|\S+')
_BARS = re.compile(r"\w\s*\|\s*[^\W\d]|---\s*\|")
_NAMED_LIST = re.compile(r"[^\W\d][^,;\t:]*:\s+\d+[,; ]+\d")  # as in "Owls: 3, 1, 4"
_SPACED = re.compile(r"[^\t;,]*\d:?\s+[\d|][^\t;,]*")
_NAME = r"[^\W\d][^\n:]{0,40}: *"
_RUN_TOGETHER = r"[0-6]{7,}|" + "|".join(f"[{two.upper()}]{{4,}}" for two in cells.LETTERS)
_TITLE = re.compile(
    r"\b(my|our|the|of|on|from|throws|rolls|data|results|mes|nos|les|de|du|des|lancers|données"
    r"|résultats|meine|unsere|der|vom|von|am|würfe|daten|ergebnisse)\b"
)
_RULER = re.compile(r"(?=.*[-=]{3})[-\s|:+=]+")


def read_text(text: str) -> Sheet:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\0").rstrip()
    if "\0" in text:
        raise MurmelError(_("This is not a table. Save the throws as CSV, xlsx or ods."))
    if text.count("\n") > 1000:
        check_shape(text.count("\n") - text.count("\n\n"))
    if sum(map(text.count, ",;\t ")) > 2 * MOST_CELLS:
        check_shape(1, MOST_CELLS)
    text = _INVISIBLE.sub("", text)
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if text.startswith("[") and text.endswith("]") and text.count("[") == 1:
        text = text[1:-1]  # a list, as Python prints it
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.I):
        return _separated(text[declared.end() :], declared[1])
    text = _taken_apart(text)
    sample = [line for line in islice(io.StringIO(text[:100_000]), 300) if line.strip()]
    separator = _separator([line for line in sample if not line.startswith("# ")])
    return _separated(text, separator) if separator else _spaced(text, sample)


def _taken_apart(text: str) -> str:
    """Lines such as 0312203 or “Owls: HTTH” are throws, if all lines below a title are such."""
    found = re.search(rf"(?m)^(?:{_NAME})?(?:{_RUN_TOGETHER}) *$", text[:10_000])
    if not found or re.search(r"(?m)^\d", text[: found.start()]):
        return text
    lines = [line.rpartition(":") for line in text[found.start() :].split("\n")]
    throws = "".join(line[2] for line in lines)
    if not re.fullmatch(r"[0-6\s]+|[HTFPKWZ\s]+", throws):
        return text
    check_shape(len(throws))
    return text[: found.start()] + "\n".join(" ".join([a + b, *rest]) for a, b, rest in lines)


def split_again(sheet: Sheet) -> Sheet:
    """A CSV file that a spreadsheet opened with the wrong separator has all in one column."""
    if not sheet.rows or any(len(row) > 1 for row in sheet.rows):
        return sheet
    for separator in ",;\t":
        found = {row[0].count(separator) for row in sheet.rows[:50]}
        if len(found) == 1 and 0 not in found and not cells.pair(sheet.rows[0][0]):
            check_shape(1, max(row[0].count(separator) for row in sheet.rows))
            split = Sheet(sheet.name, hidden=sheet.hidden)
            for line, row in zip(sheet.lines, sheet.rows, strict=True):
                split.add(line, [cell.strip(' "').strip() for cell in row[0].split(separator)])
            return split
    return sheet


def _separator(sample: list[str]) -> str | None:
    """The separator that most lines have. A comma comes last: it may be a decimal comma."""
    bare = [
        re.sub(f'"[^"]*"|{_BRACKETED_PAIR}(, (?=[(]))?', "_", line)[:500].strip(" \n")
        for line in sample
    ]
    lines_with = {mark: sum(mark in line for line in bare) for mark in "\t;,"}
    if any(map(_BARS.search, bare[:5])) and 2 * max(lines_with.values()) < len(bare):
        return "|"
    if 2 * sum(bool(_NAMED_LIST.match(line)) for line in bare) > len(bare):
        return None
    most = max(*lines_with.values(), sum(bool(_SPACED.fullmatch(line)) for line in bare))
    for mark, lines in lines_with.items():
        if lines and 2 * lines >= most:
            return "\t" if mark == "," and _one_column(bare) else mark
    return None


def _one_column(lines: list[str]) -> bool:
    """Whether the commas are inside the cells of a single column, as in 3,0 or 2,1."""
    figures = [line for line in lines if line[:1].isdecimal()]
    if not figures or not all(re.fullmatch(r"\d+(, ?\d+)?", line) for line in figures):
        return False
    if any("," in line for line in lines if not line[:1].isdecimal()):
        return False
    return len(figures) >= 6 and all(cells.whole(line) is not None for line in figures)


def _separated(text: str, separator: str) -> Sheet:
    sheet = Sheet()
    if separator in '"\n':
        separator = ","
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, separator):
                raise csv.Error
            if separator != "|" or not _RULER.fullmatch("".join(row)):
                sheet.add(line, [cell.strip() for cell in row])
            line = reader.line_num + 1
    except csv.Error:
        raise MurmelError(
            _(
                "Line {line} has a quotation mark that is not closed, or a very long cell. "
                "Correct it.",
                line=line,
            )
        ) from None
    return sheet


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether a cell of several lines has taken in rows of throws, through a stray quote."""
    mark = re.escape(separator)
    return any(re.search(rf"(?m)\n(?:.*{mark})?\s?\d+(?:{mark}|$)", cell) for cell in row)


def _spaced(text: str, sample: list[str]) -> Sheet:
    sample = [line[:2000] for line in sample]
    widths = Counter(
        len(_tokens(line)) for line in sample if any(map(cells.may_be_throw, line.split()))
    )
    width = widths.most_common(1)[0][0] if widths else 1
    written = [line.strip(' \n"') for line in sample]
    # Pairs written in several ways, such as 2+1 and 3 0, are one column.
    whole_lines = all(cells.pair(line) for line in written[1:]) and any(
        len(_tokens(line)) == 1 for line in written[1:]
    )
    sheet = Sheet()
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if line.isdecimal() or whole_lines:
            sheet.add(number, [line.strip('"')])
        elif len(line) > 1000 and _is_long_prose(line):
            sheet.add(number, [line])
        elif line and not _RULER.fullmatch(line):
            tokens = _tokens(line)
            in_words = all(map(cells.outcome, tokens[1:]))
            figures = sum(map(cells.may_be_throw if in_words else cells.is_number, tokens))
            most = 1 if width == 1 and not sheet.rows else 2  # “My 12 rolls” heads a column
            is_prose = len(tokens) - figures > max(figures, most) or line.startswith("# ")
            sheet.add(number, tokens if figures and not is_prose else _heading(line, tokens, width))
    return sheet


def _is_long_prose(line: str) -> bool:
    """A quick look, as taking a very long line apart word by word is slow."""
    figures = len(re.findall(r"\d+", line))
    if all(map(cells.outcome, line[:1000].split()[1:-1])) and " " in line[:50]:
        return False
    return not figures or (len(line) > 20_000 and len(line.split()) > 2 * figures + 2)


def _tokens(line: str) -> list[str]:
    line = line.strip()
    if line.replace(" ", "").isdecimal():
        return line.split()
    if cells.whole(line) is not None or re.fullmatch(_BRACKETED_PAIR + r"|\d+ \+ \d+ = \d+", line):
        return [line]
    label, *rest = re.split(r"(?::|=|->|→)\s", line, maxsplit=1)
    tokens: list[str] = [label.strip()] if rest else []
    fixed = len(tokens)
    for token in _TOKEN.findall(rest[0] if rest else line):
        token = token.strip('"').rstrip(",;")
        last = tokens[-1] if len(tokens) > fixed else ""
        if last and _belong_together(last, token):
            tokens[-1] += " " + token
        elif token:
            tokens.append(token)
    return tokens


def _belong_together(last: str, token: str) -> bool:
    """Bundles of tally marks are one cell, and so are "table 2", "stick A" and "12 %"."""
    if len(last) > 2000:
        return False
    if cells.marks(token, letters=True) and cells.marks(last, letters=True) or token == "%":
        return True
    is_kind = last.isalpha() and len(last) > 1 and role(last) in (Role.GROUP, Role.STICK)
    return is_kind and (token.isdecimal() or len(token) == 1)


def _heading(line: str, tokens: list[str], width: int) -> list[str]:
    """A line of words: a header for each column if it divides so, and else a title."""
    if len(wide := re.split(r"\s{2,}", line)) == width:
        return wide
    is_named = all(role(t) is not Role.UNKNOWN for t in tokens) or len(line) < 2 * width + 2
    is_plain = line.islower() and not _TITLE.search(line)
    is_header = is_named or is_plain or all(token[:1].isupper() for token in tokens)
    return tokens if len(tokens) == width and is_header else [line.strip('"')]
