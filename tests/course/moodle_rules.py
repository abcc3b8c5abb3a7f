"""Reads and marks a file of questions by the rules that Moodle's source gives."""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

GAP = re.compile(r"\{([0-9]*):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}", re.DOTALL)


class Listed(NamedTuple):
    text: str
    share: float
    feedback: str
    tolerance: float


class Box(NamedTuple):
    """One answer to give: a whole question, or a gap."""

    points: float
    is_choice: bool
    listed: list[Listed]

    def mark(self, typed):
        """The share of the points, and the feedback. The first listed answer that fits counts."""
        value = None if self.is_choice else float(typed.replace(",", "."))
        for answer in self.listed:
            if self.is_choice:
                fits = words(answer.text) == typed
            elif not (fits := answer.text == "*"):
                kept = float(f"{float(answer.text):.14g}")
                slack = 1e-14 * max(answer.tolerance, abs(kept), 1e-14)
                fits = kept - answer.tolerance - slack <= value <= kept + answer.tolerance + slack
            if fits:
                return answer.share, words(answer.feedback)
        assert not self.is_choice, f"{typed} is no option"
        return 0, ""


class Imported(NamedTuple):
    kind: str
    category: list[str]
    html: str
    boxes: list[Box]
    element: ElementTree.Element


def words(markup):
    """As a browser shows it, before its formulas are typeset."""
    return html.unescape(re.sub("<[^>]*>", "", markup)).strip()


def _gap(found):
    def undone(text):
        # PHP knows these entities, and leaves what does not end in a semicolon.
        text = re.sub(r"&(#x?\w+|amp|lt|gt|quot);", lambda x: html.unescape(x[0]), text)
        return text.replace(r"\}", "}").replace(r"\#", "#")

    listed, is_choice = [], found[2] != "NUMERICAL"
    for entry in re.split(r"(?<!\\)~", found[3]):
        sign, text, feedback = re.fullmatch(
            r"(?s)(=|%[0-9]+%)?(.+?)(?:(?<!\\)#(.*))?", entry
        ).groups("")
        text, _colon, tolerance = (text, "", "") if is_choice else text.partition(":")
        share = 1 if sign == "=" else int(sign.strip("%") or 0) / 100
        listed.append(Listed(undone(text), share, undone(feedback), float(tolerance or 0)))
    return Box(int(found[1] or 1), is_choice, listed)


def imported(xml):
    """The questions by name."""
    bank, category = {}, []
    for entry in ElementTree.fromstring(xml):
        kind, text, boxes = entry.get("type"), entry.findtext("questiontext/text"), []
        if kind == "category":
            path = re.split("(?<!/)/(?!/)", entry.findtext("category/text"))
            category = [name.replace("//", "/").strip() for name in path[2:]]
            continue
        if kind == "cloze":
            boxes, text = [_gap(found) for found in GAP.finditer(text)], GAP.sub("", text)
        elif kind in ("numerical", "multichoice"):
            listed = [
                Listed(
                    answer.findtext("text"),
                    float(answer.get("fraction")) / 100,
                    answer.findtext("feedback/text"),
                    float(answer.findtext("tolerance", "0")),
                )
                for answer in entry.iter("answer")
            ]
            boxes = [Box(float(entry.findtext("defaultgrade")), kind == "multichoice", listed)]
        assert (name := entry.findtext("name/text")) not in bank
        bank[name] = Imported(kind, category, text, boxes, entry)
    return bank
