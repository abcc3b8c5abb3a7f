"""What a header says of its column, in English, French or German."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from murmel.chance.fit.models import sides_in
from murmel.tallies.reading import cells
from murmel.tallies.throws import Outcome


class Says(Enum):
    NOTHING = auto()
    PIPS = auto()
    SUM = auto()
    TOTAL = auto()  # a sum, or else a count
    A = auto()
    B = auto()
    STICK = auto()  # the throws of a stick or a die, or else which one was thrown
    ROLL = auto()  # what a throw showed, or else its number
    NUMBER = auto()  # either of those, or a count: "n", "Throws"
    ROW = auto()  # "No."
    NTH = auto()  # "Throw 3"
    COUNT = auto()
    GROUP = auto()
    PERSON = auto()
    NAME = auto()  # "Group 2", "d20"
    OUTCOME = auto()  # "3" and "Heads", beside others of their kind
    OTHER = auto()  # times, notes, shares and workings

    @property
    def may_be_throws(self) -> bool:
        return self.name in ("PIPS", "SUM", "TOTAL", "A", "B", "STICK", "ROLL", "NUMBER", "ROW")


class Meaning(NamedTuple):
    says: Says
    is_known: bool  # or else it is a guess from some of the words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STICKS = _set("stick sticks batonnet batonnets baton batons stabchen staebchen stab")
DIE = _set("die dé wurfel wuerfel")
MARKS = _set("tally tallies marks trait traits comptage pointage strichliste striche")
_THINGS = STICKS | DIE | _set("dice dés coin piece munze")
_PIPS = _set(
    "pips pip spots dot dots value values face faces side result results outcome outcomes score "
    "points point valeur valeurs resultat resultats issue issues obtenu cote augen auge "
    "augenzahl ergebnis ergebnisse seite wert punkte zahl pair paire paar heads kopf"
)
_SUM = _set(
    "sum sums total totals somme sommes totaux summe summen augensumme gesamt insgesamt zusammen "
    "together altogether all everyone summary tous ensemble bilan alle σ ∑ subtotal overall "
    "zwischensumme gesamtergebnis"
)
_NUMBER = (["n"], ["nb"], ["number"], ["nombre"])
_ROLL = _set("roll number nombre n nb")
_THROW = _set("throw toss flip trial attempt try lancer jet tirage essai wurf versuch")
_ROW = _set("no nr num numero nummer # id index row line ligne zeile lfd round turn tour runde")
_THROWS = _set("throws rolls tosses flips lancers jets wurfe wuerfe")
MANY = _set("number many nombre nb combien anzahl viele count")
_COUNT = MARKS | _set(
    "count counts frequency frequencies freq times often observed seen actual rolled effectif "
    "effectifs fois anzahl haufigkeit haeufigkeit oft beobachtet"
)
_GROUP = _set("group groups team table class sample groupe equipe classe gruppe tisch klasse")
_PERSON = _set("name names student pupil player nom prenom eleve joueur vorname schuler spieler")
_WORKINGS = _set(
    "% percent percentage percentages share shares proportion relative rel probability expected "
    "theory theoretical cumulative running mean average avg median mode range minimum maximum "
    "variance deviation difference squared prediction predictions predicted guess example ways "
    "pourcentage pourcentages frequence frequences probabilite attendu attendus attendue theorique "
    "theoriques cumule cumules moyenne mediane etendue ecart prevision exemple prozent anteil "
    "wahrscheinlichkeit erwartet erwartungswert theoretisch kumuliert mittelwert durchschnitt "
    "modalwert spannweite vermutung geschatzt beispiel theorie"
)
_OTHER = _set(
    "timestamp time start completion date session email comment comments note notes age thrown "
    "doublet horodateur heure commentaire remarque remarques lance double zeitstempel zeit uhrzeit "
    "datum alter kommentar bemerkung notiz geworfen pasch far"
)
_FILLER = _set(
    "a b c s the of on in for per is are was did do you your our my what which how both grand "
    "whole absolute unnamed le la les l d du de des sur ton ta notre par quel est ce qui ete "
    "der das auf von wie deine zeigt heisst wurde get got sous general"
)
_FIRST = _set("a 1 first 1st premier erster erstes")
_SECOND = _set("b 2 second 2nd deuxieme zweiter zweites")
_SPELT = {
    word: n
    for line in ("zero one two three four five six", "zero un deux trois quatre cinq six")
    + ("null eins zwei drei vier funf sechs",)
    for n, word in enumerate(line.split())
}
_SYMBOL = _set("symbol symbols symbole symboles")
_KNOWN = _THINGS.union(_PIPS, _SUM, _ROLL, _THROW, _ROW, _THROWS, MANY, _COUNT, _GROUP, _PERSON)
_KNOWN = _KNOWN.union(_WORKINGS, _OTHER, _FILLER, _FIRST, _SECOND, _SYMBOL, _SPELT)
_CLASS = _set("class classe klasse")


def words(header: str) -> list[str]:
    """In lower case and without accents, but for "dé", which is not "de"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|\(\d+ ?(?:-|–|to|à|bis) ?\d+\)", " ", header[:200])
    text = re.sub(r"\bn ?[°º]|№", "no ", unicodedata.normalize("NFC", text).casefold())
    text = re.sub(r"\b(1)(?:st|er)\b|\b(2)(?:nd|e|ème)\b", r"\1\2", text)
    return [
        word
        if word in ("dé", "dés")
        else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        for word in re.findall(r"[^\W\d_]+|\d+|[%#∑]", text)
    ]


@lru_cache(maxsize=4096)
def meaning(header: str) -> Meaning:
    """A header is known if all its words are: "Mean Machines" may be a group."""
    said = words(re.sub(r"(?i)^de?(?= ?[12]$)", "dé ", header))
    if sides_in(header) and len(said) <= 5 and not (_COUNT | _SUM).intersection(said):
        return Meaning(Says.NAME, True)
    has, last = set(said).intersection, said[-1] if said else ""
    is_numbered = last.isdecimal() or len(last) == 1 and last.isalpha() and len(said) > 1
    before = said[-2] if said[1:] else ""
    is_class = before.isdecimal() and (len(said) == 2 or said[-3] in _CLASS)  # "7b"
    is_name = is_numbered and (is_class or before in _GROUP | _PERSON | {"pair", "paire", "paar"})
    side = [w for w in said if w in _FIRST | _SECOND] if has(_THINGS) else [last]
    is_sided = side and before not in _THROW | _ROLL and (has(_THINGS) or last in ("a", "b"))
    is_count = has(_COUNT - MANY) or has(_COUNT) and not has(_PIPS | _THROWS)
    rules = [  # the first that holds decides
        (Says.ROLL, said[:1] == ["unnamed"]),
        (Says.OTHER, has(_WORKINGS | _OTHER)),
        (Says.B, re.fullmatch(r"(?i)(\w+ )?B ?[\\/] ?(\w+ )?A", header)),
        (Says.A, re.fullmatch(r"(?i)(\w+ )?A ?[\\/] ?(\w+ )?B", header)),
        (Says.SUM, has({"sum", "somme", "augensumme"}) or said == ["a", "b"]),
        (Says.SUM, has(_SUM) and has(_PIPS | _THINGS)),
        (Says.TOTAL, has(_SUM) and not is_count),
        (Says.NAME, is_name or is_numbered and (is_count or has(_THROWS))),
        (Says.COUNT, is_count),
        (Says.NUMBER, has(_THROWS) and not has(_THINGS | _PIPS) or said in _NUMBER),
        (Says.A, is_sided and side[-1] in _FIRST),
        (Says.B, is_sided and side[-1] in _SECOND),
        (Says.NTH, is_numbered and has(_THROW | _ROLL | _PIPS)),
        (Says.NAME, is_numbered and has(_THINGS)),
        (Says.PIPS, has(_PIPS | _SYMBOL) or has(_THINGS) and has(_THROW | {"roll"})),
        (Says.GROUP, has(_GROUP)),
        (Says.PERSON, has(_PERSON)),
        (Says.STICK, has(_THINGS) and not has(MANY)),
        (Says.ROW, has(_ROW | _THROW) or has({"roll"}) and has({"number"})),
        (Says.COUNT, has(MANY) and has({"of", "de", "how", "combien"})),
        (Says.ROLL, said == ["roll"]),
    ]
    says = next((says for says, holds in rules if holds), Says.NOTHING)
    is_known = all(word in _KNOWN or word.isdecimal() for word in said)
    return Meaning(says, is_known and says is not Says.NOTHING and header[:1] != "'")


def is_label(cell: str) -> bool:
    """Whether it is a known header, and not the name of a group or of a throw."""
    says, is_known = meaning(cell)
    return is_known and says not in (Says.NAME, Says.NTH) and not cells.is_figure(cell)


def outcome_in(header: str) -> Outcome | None:
    """3 for "3", "Three", "3 pips" or "How many 3s?", and "heads" for "Number of heads"."""
    if (whole := cells.throw(header)) is not None:
        return whole
    said = words(header)
    if MANY.intersection(said):
        said = [word for word in said if word not in MANY | _FILLER | _THROW | {"roll"}]
    if len(said) != 1:
        return None
    singulars = [said[0], said[0].removesuffix("s"), said[0].removesuffix("es")]
    return next((_SPELT[word] for word in singulars if word in _SPELT), cells.throw(said[0]))


def is_total(label: str) -> bool:
    said = set(words(label))
    if label.startswith("'") or not said <= _KNOWN:  # an apostrophe marks a name
        return False
    return bool(said & _SUM) or said - _FILLER in [{word} for word in _CLASS]


def is_working(name: str) -> bool:
    """Whether a table or a sheet of this name holds shares or predictions."""
    return is_summary(name) and bool(_WORKINGS.intersection(words(name)))


def is_summary(label: str) -> bool:
    """Whether a line with this label holds totals, means or the like, and no throws."""
    said = set(words(label))
    if label.startswith("'") or not said <= _KNOWN:
        return bool(re.fullmatch(r"(?i)p[- ]?(value|wert)|(chi|χ)[- ]?(2|²|square|squared)", label))
    is_size = meaning(label).says is Says.NUMBER and (said & MANY or said <= _THROWS)
    return bool(said & _WORKINGS or is_size) or is_total(label) or meaning(label).says is Says.COUNT
