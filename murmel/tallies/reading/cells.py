"""What one cell holds: a throw, a count or a date."""

import re
from functools import lru_cache

from murmel.tallies.throws import Outcome

FORMULA = "=…"  # stands for a workbook's formula that was never worked out
MISSING = re.compile(
    r"(?i)[-–—]?|#?n/?a|nan|#nv|null|none"
    r"|abs\.?|absente?|ill|malade|excusée?|abwesend|krank|fehlt|entschuldigt"
)
DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?: 0?0:00(?::00)?)?"
    r"|\d\d?[-. ]+(?=[^\W\d]{3,5}\b)(?i:jan|f[eé][bv]|m[aäér]|a[pvuo]|ju|sep|o[ck]t|nov|d[eé][cz])"
    r"[^\W\d]*\.?(?:[- ]\d+)?|(?i:jan|feb|mar|apr|may|jun)-\d\d?"
)
DECIMAL = re.compile(r"[-−+]?\d{0,20}[.,]?\d{1,20} ?%?")
STROKES = "|/\\¦│IlixX!✓"

_WHOLE = re.compile(
    r"(?i)['+]?(?!0\d)(\d{1,13})(?:[.,]0*)?\s*(?:pips?|dots?|spots?|points?|pts?|augen?)?"
)
_PAIR = re.compile(
    r"(?i)['(\[]? ?(\d\d?) ?(?:[-–+,;/|& ]|and|et|und) ?([1-9]?\d) ?[)\]]?(?: ?= ?(\d\d?))?"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3}){0,3}|\d{1,9} ?[x×]")
_SEVERAL = re.compile(r"\d\d?(?:[ ,;]+\d\d?)+")
_STRUCK = re.compile(r"(?:\S[\u0335-\u0338]){4,5}|[卌𝍸正]")
_WORDS = {
    spelling: word
    for word, spellings in {
        "heads": "heads,head,h,face,faces,f,kopf,k,wappen,w",
        "tails": "tails,tail,t,pile,piles,p,zahl,z",
        "lightning": "lightning,éclair,éclairs,eclair,blitz",
        "fiff": "fiff,fiffs",
        "apple": "apple,apples,pomme,pommes,apfel",
        "claw": "claw,claws,griffe,griffes,kralle",
        "wand": "wand,wands,magic wand,baguette,baguette magique,zauberstab",
    }.items()
    for spelling in spellings.split(",")
}


@lru_cache(maxsize=4096)
def throw(cell: str, among_pairs: bool = False) -> Outcome | None:
    """3, (2, 1) or "heads". The cell 3,0 is a three, except among pairs."""
    whole, pair = _WHOLE.fullmatch(cell), _PAIR.fullmatch(cell)
    if pair and (among_pairs or not whole):
        a, b = int(pair[1]), int(pair[2])
        return (a, b) if int(pair[3] or a + b) == a + b else None
    if whole:
        return int(whole[1])
    return "⚀⚁⚂⚃⚄⚅".index(cell) + 1 if cell in set("⚀⚁⚂⚃⚄⚅") else _WORDS.get(cell.lower())


def pips(outcome: object) -> tuple[int, ...]:
    return outcome if isinstance(outcome, tuple) else (outcome if isinstance(outcome, int) else 0,)


def bundles(cell: str, strokes: str = STROKES) -> list[int]:
    """The size of each bundle of tally marks, if the cell holds nothing else."""
    found = _STRUCK.sub("|||||", cell).split()
    return [] if any(bundle.strip(strokes) for bundle in found) else list(map(len, found))


def count(cell: str) -> int | None:
    """53222, 53 222 or 53,222. An empty cell is 0."""
    if MISSING.fullmatch(cell):
        return 0
    if _THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    whole = _WHOLE.fullmatch(cell)
    return int(whole[1]) if whole else None


def is_figure(cell: str) -> bool:
    """Whether the cell holds a number of any kind, right or wrong."""
    patterns = (_WHOLE, _PAIR, _SEVERAL, _THOUSANDS, DECIMAL, DATE)
    if any(pattern.fullmatch(cell) for pattern in patterns):
        return True
    return cell == FORMULA or isinstance(throw(cell), int) or bool(bundles(cell, "|¦│"))
