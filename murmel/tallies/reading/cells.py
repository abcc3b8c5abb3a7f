"""What one cell holds: a whole number, a pair, an outcome, tally marks, a share or a date."""

import re
import unicodedata
from collections.abc import Collection

# What stands in a workbook's cell in place of a formula that was never worked out.
FORMULA = "\N{OBJECT REPLACEMENT CHARACTER}"

_WHOLE = re.compile(r"['+]?(\d{1,15})(?:[.,]0*)?(?:\s*(?:pips?|points?|pts?|augen?))?", re.I)
_PAIR = re.compile(r"[(\[]?\s*(\d\d?)\s*(?:[-–+,;/|&\s]|and|et|und)\s*([1-9]?\d)\s*[)\]]?", re.I)
_WORKED = re.compile(r"(\d\d?) ?\+ ?(\d\d?) ?= ?(\d\d?)")
_TIMES = re.compile(r"\d{1,9} ?[x×]|×\d{1,9}")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE]\+0\d")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3}){0,3}")
_DECIMAL = re.compile(r"[-−+]?(?:\d{1,20}(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,3})?\s*%?", re.I)
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d|\d{1,2}[-. ]+[^\W\d]{3,5}\.?(?:$|[- ]\d)"
    r"|[^\W\d]{3,4}\.?-\d\d$"
)
_LIST = re.compile(r"(?:^|[:;,\t] ?)\d\d?(?:[ ,;\t]+\d\d?)+$")
_DIE_FACES = {face: pips for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_STROKES = "|/\\¦│∣❘｜丨𝍷"
_LETTER_STROKES = "IlixX!*•✓✗"
_FIVES = "卌𝍸正"
_STRUCK = re.compile("[\u0335-\u0338]")
_NOTHING = {"", "-", "–", "—"}
_MISSING = _NOTHING | {"na", "n/a", "nan", "#n/a", "#nv", "null", "none"}

LETTERS = ("ht", "fp", "kz", "wz")  # for a coin's two sides
_OUTCOMES = {
    spelling: outcome
    for outcome, spellings in {
        "heads": "head,h,face,f,kopf,k,wappen,w",
        "tails": "tail,t,pile,p,zahl,z",
        "lightning": "lightning,éclair,eclair,blitz",
        "fiff": "fiff",
        "apple": "apple,pomme,apfel",
        "claw": "claw,griffe,kralle",
        "wand": "wand,magic wand,baguette,baguette magique,zauberstab",
    }.items()
    for spelling in spellings.split(",")
}


class Word(str):
    """A cell that stands for an outcome, and is no header or name."""


def outcome(text: str) -> str | None:
    said = text[:20].lower().replace("e\u0301", "é")
    return _OUTCOMES.get(said.removesuffix("s") if len(said) > 4 else said)


def whole(text: str) -> int | None:
    """3, also when it is written 3.0, 3,0, "3 pips" or ⚂."""
    if text.isdecimal() and len(text) < 16:
        return int(text)
    if _EXPONENT.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return int(value)
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else _DIE_FACES.get(text)


def pair(text: str) -> tuple[int, int] | None:
    """2+1, (2, 1) and the like, and 2+1=3 if the sum is right."""
    found = len(text) < 20 and _PAIR.fullmatch(text)
    if not found and (worked := _WORKED.fullmatch(text)):
        found = int(worked[1]) + int(worked[2]) == int(worked[3]) and worked
    return (int(found[1]), int(found[2])) if found else None


def decimal(text: str) -> float | None:
    if not _DECIMAL.fullmatch(text):
        return None
    return float(text.replace(",", ".").replace("−", "-").rstrip("%").strip())


def marks(text: str, letters: bool = False) -> list[int] | None:
    """The size of each bundle of tally marks. Letters such as I and x count only if asked."""
    strokes = _STROKES + _LETTER_STROKES * letters
    if not text or text[0] not in strokes + _FIVES:
        return None
    bundles = []
    for bundle in text.split():
        bare = _STRUCK.sub("", bundle)
        if bare.strip(strokes + _FIVES) or (bare != bundle and len(bare) not in (4, 5)):
            return None
        bundles.append(5 if bare != bundle else len(bare) + 4 * sum(map(bare.count, _FIVES)))
    return bundles


def count(text: str) -> int | None:
    """How often something was seen, in figures: 53222, 53 222, 53,222, or nothing for 0."""
    if text in _NOTHING:
        return 0
    if _THOUSANDS.fullmatch(text) or _TIMES.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    return whole(text)


def is_number(text: str) -> bool:
    """Whether the cell can be a throw or a count."""
    return text.isdecimal() or isinstance(text, Word) or is_figure(text)


def may_be_throw(text: str) -> bool:
    """As `is_number`, for text whose words have not been marked yet."""
    return is_number(text) or bool(outcome(text))


def is_figure(text: str) -> bool:
    """Whether the cell holds figures or strokes of any kind, right or wrong."""
    return text.isdecimal() or bool(
        text
        and (
            whole(text) is not None
            or pair(text)
            or _WORKED.fullmatch(text)
            or _DECIMAL.fullmatch(text)
            or _THOUSANDS.fullmatch(text)
            or _TIMES.fullmatch(text)
            or marks(text)
            or _LIST.search(text[-60:])
            or text == FORMULA
        )
    )


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def are_shares(texts: Collection[str]) -> bool:
    """Whether a column holds percentages, or fractions that add up to 1 or 100."""
    texts = [text for text in texts if text]
    if 2 * sum(text.endswith("%") and text[0] != "'" for text in texts) > len(texts):
        return True
    if texts and all(re.fullmatch(r"0|\d+/[1-9]\d+", text) for text in texts):
        return any("/" in text for text in texts)
    values = [value for value in map(decimal, texts) if value is not None]
    broken = sum(not value.is_integer() for value in values)
    if 2 * broken <= sum(map(bool, values)):
        return False
    return max(values) <= 1 or abs(sum(values) - 100) < 1


def folded(text: str) -> str:
    """Lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
