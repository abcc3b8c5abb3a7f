"""What a header says of its column, in English, French or German."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from murmel.tallies.reading.cells import folded


class Role(Enum):
    UNKNOWN = auto()
    STICK = auto()  # one stick or one die
    PIPS = auto()
    SUM = auto()
    THROW = auto()  # the number of the throw, or what it showed: the cells tell which
    ROW_NUMBER = auto()
    COUNT = auto()
    GROUP = auto()  # holds groups' names
    ONE_GROUP = auto()  # holds the throws or counts of the group that it names
    DERIVED = auto()  # shares, means and the like
    OTHER = auto()  # times, names, notes


NUMBERING = (Role.THROW, Role.ROW_NUMBER)  # a column with such a header may number the rows
OF_THROWS = (Role.STICK, Role.PIPS, Role.SUM, Role.THROW)


@dataclass(frozen=True)
class Meaning:
    role: Role
    side: int | None = None  # 0 for stick A, 1 for stick B
    owner: str = ""  # "Owls" in "Owls stick A"


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_STICK = _set(
    "stick sticks batonnet batonnets baton batons baguette stabchen staebchen stab die dice dé dés "
    "wurfel wuerfel stabwurfel"
)
_PIPS = _set(
    "pips pip spots dots eyes value values face faces side result results outcome outcomes score "
    "rolled points point valeur valeurs resultat resultats issue issues obtenu chiffre augen "
    "augenzahl augenzahlen ergebnis ergebnisse wurfergebnis seite wert punkte punktzahl zahl "
    "gewurfelt pair paire paar"
)
_SUM = _set(
    "sum sums total totals somme sommes totaux summe summen augensumme gesamt insgesamt "
    "gesamtsumme gesamtergebnis zusammen together altogether all tous ensemble alle pooled σ ∑"
)
_THROW = _set(
    "throw throws roll rolls toss tosses flip flips number lancer lancers jet jets tirage wurf "
    "wurfe wuerfe"
)
_ROW_NUMBER = _set(
    "no nr num numero nummer # id index idx row line ligne zeile trial attempt try round turn "
    "essai tour versuch runde durchgang lfd wurfnummer rownames"
)
_COUNT = _set(
    "count counts frequency frequencies freq tally tallies marks times often observed "
    "seen occurrences apparitions observe observes gezahlt "
    "effectif effectifs frequence frequences fois comptage decompte pointage traits anzahl "
    "haufigkeit haufigkeiten haeufigkeit strichliste striche oft beobachtet"
)
_THROWS = _set("throws rolls tosses flips lancers jets wurfe")
_HOW_MANY = _set("count number many nombre nb combien anzahl viele")
_GROUP = _set(
    "group groups grp team teams table class groupe groupes equipe binome ilot classe gruppe "
    "gruppen gruppenname gruppennummer teamname tisch klasse"
)
_PERSON = _set(
    "name names student pupil player child nom prenom eleve joueur vorname nachname schuler "
    "schulerin spieler kind"
)
_DERIVED = _set(
    "% percent percentage pct share shares proportion relative rel relativ probability prob "
    "expected theory theoretical cumulative running mean average avg median mode minimum "
    "maximum variance deviation stdev sd difference diff product doublet chi pourcentage "
    "probabilite attendu attendus attendue theorique cumule cumules cumulee moyenne mediane ecart "
    "produit double prozent anteil wahrscheinlichkeit erwartet erwartete theoretisch kumuliert "
    "kumulierte mittelwert mittel durchschnitt ø abweichung standardabweichung differenz pasch "
    "prediction predictions predicted guess estimate estimated prevision previsions pronostic "
    "estimation vorhersage vermutung schatzung geschatzt far bisher ways combinations "
    "possibilities facons combinaisons possibilites moglichkeiten kombinationen"
)
_OTHER = _set(
    "timestamp time date datetime day year month email mail username comment comments note notes "
    "feedback symbol symbols horodateur horodatage heure jour annee mois commentaire commentaires "
    "remarque remarques symbole symboles zeitstempel zeit uhrzeit startzeit fertigstellungszeit "
    "datum tag jahr monat kommentar bemerkung bemerkungen notiz hinweis source quelle"
)
_SCHOOL = _set("day jour tag year annee jahr")  # “Day 2” and “Year 7” are groups
_FILLER = _set(
    "your our the of on in for per is are you number no nr n id name grand whole ton votre notre "
    "du de des la le les l d sur numero nom tu es general deine dein der auf von bist nummer"
)
_IN_SUMMARIES = _set("standard type sample").union(
    _SUM, _DERIVED, _FILLER, _THROW, _COUNT, _PIPS, _HOW_MANY, _GROUP
)
_SIDES = {
    **dict.fromkeys(_set("a 1 one first 1st left premier 1er gauche erster erstes links"), 0),
    **dict.fromkeys(_set("b 2 two second 2nd right deuxieme 2e droite zweiter zweites rechts"), 1),
}


def words(header: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", header[:200]))
    text = re.sub(r"\(\s*\d+\s*(?:-|–|to|à|bis)\s*\d+\s*\)", "", text)  # "(0-3)" names no stick
    text = re.sub(r"(?i)\bn\s?[°º]", " no ", text).replace("№", " no ")
    found = re.findall(r"[^\W\d_]+|\d+|[%#∑]", text.lower())
    # "dé" keeps its accent, or it would be the French "de".
    return [word if word in ("dé", "dés") else folded(word) for word in found]


@lru_cache(maxsize=4096)
def meaning(header: str) -> Meaning:
    said = words(header)
    if said[:1] == ["de"] and len(said) <= 2:
        said[0] = "dé"
    if len(said) > 3 and set(said) & (_PIPS | _COUNT | _GROUP | _SUM):  # “die” may be German
        said = [w for w, after in pairwise([*said, ""]) if w != "die" or after in _SIDES]
    has, side, is_short = set(said).intersection, _side(said), len(said) <= 4
    is_stick = has(_STICK) or re.fullmatch(r"\d?[dw]\d+", "".join(said))
    is_count = has(_COUNT - _HOW_MANY) or (has(_COUNT) and not has(_PIPS | _STICK))
    is_sum = has(_SUM) and (is_short or has(_STICK | _PIPS) or not has(_GROUP | _THROW))
    is_of = said[1:2] in (["of"], ["de"]) and not has(_THROW - {"number"})  # “number of sixes”
    is_row = has(_ROW_NUMBER) or (has({"number"}) and has(_THROW - {"number"}))
    rules = [  # the first that holds decides
        (Role.DERIVED, has(_DERIVED)),
        (Role.ONE_GROUP, len(said) == 2 and said[0] in _SCHOOL and said[1].isdecimal()),
        (Role.OTHER, has(_OTHER) and (is_short or not has(_STICK | _PIPS))),
        (Role.OTHER, said in (["age"], ["alter"])),  # alone, for “alter Würfel” is an old die
        (Role.COUNT, header == "f" or (is_sum and has(_COUNT) and not has(_PIPS))),
        (Role.SUM, is_sum or (said == ["a", "b"] and "+" in header)),
        (Role.ONE_GROUP, is_count and (side is not None or _names_one(said, _GROUP | _STICK))),
        (Role.COUNT, is_count),
        (Role.UNKNOWN, is_of and said[2:] in (["dice"], ["sticks"], ["dés"])),
        (Role.STICK, side is not None or (is_stick and not has(_PIPS | _THROW))),
        (Role.PIPS, is_stick),
        (Role.ONE_GROUP, _names_one(said, _GROUP | _PERSON)),
        (Role.ONE_GROUP, re.fullmatch(r"gr?\d+", "".join(said))),
        (Role.PIPS, has(_PIPS)),
        (Role.GROUP, has(_GROUP) and not has(_THROW)),
        (Role.OTHER, has(_PERSON)),
        (Role.THROW, said in (["n"], ["nombre"], ["nb"])),
        (Role.COUNT, has(_HOW_MANY) and (has(_THROWS) or is_of)),
        (Role.COUNT, said in (["how", "many"], ["combien"])),
        (Role.ROW_NUMBER, is_row and not (said[0].isdecimal() or said[-1].isdecimal())),
        (Role.THROW, has(_ROW_NUMBER | _THROW)),
    ]
    found = next((role for role, holds in rules if holds), Role.UNKNOWN)
    is_sided = found is Role.STICK and side is not None
    return Meaning(found, side, _owner(header)) if is_sided else Meaning(found)


def role(header: str) -> Role:
    return meaning(header).role


@lru_cache(maxsize=4096)
def summary(label: str) -> Role | None:
    """SUM if a row with this label holds totals, DERIVED if means or shares, else None."""
    said = set(words(label))
    if label.startswith("'") or not said <= _IN_SUMMARIES:  # an apostrophe marks a name
        return None
    if said & _DERIVED:
        return None if said <= {"double", "doublet", "pasch"} else Role.DERIVED
    is_sum = said & _SUM or role(label) is Role.COUNT or (said and said <= _THROWS | {"n"})
    return Role.SUM if is_sum else None


def _names_one(said: list[str], kinds: frozenset[str]) -> bool:
    """Whether the words are like "group 2" or "team owls", and unlike "group number"."""
    said = [word for word in said if word not in _FILLER and word not in _COUNT]
    if len(said) > 4 or not kinds.intersection(said):
        return False
    after = said[min(map(said.index, kinds.intersection(said))) + 1 :]
    return bool(set(after) - _GROUP - _PERSON - _PIPS - _THROW)


def _side(said: list[str]) -> int | None:
    if said in (["d", "1"], ["d", "2"]):
        return _SIDES[said[1]]
    for at, word in enumerate(said):
        if word in _STICK:
            after = [word for word in said[at + 1 :] if word not in _FILLER | _THROW]
            if after and after[0] in _SIDES:
                return _SIDES[after[0]]
            if at and said[at - 1] in _SIDES and not _GROUP.intersection(said[:at][-2:]):
                return _SIDES[said[at - 1]]
    if said[-1:] not in (["a"], ["b"]):
        return None
    # "Group A" and "class 5 b" are groups; "Owls A" and "group 5 A" are one group's stick.
    before = said[-2] if len(said) > 1 else ""
    is_class = before.isdecimal() and (len(said) == 2 or said[-3] in ("class", "classe", "klasse"))
    return None if before in _GROUP | _PERSON or is_class else _SIDES[said[-1]]


def _owner(header: str) -> str:
    """What is left of a stick's header without the stick, if that is short enough for a name."""
    pieces = re.split(r"[\s_:,()\-–/]+", header.strip())
    for at, piece in enumerate(pieces):
        if _STICK.intersection(words(piece)):
            del pieces[at : at + (1 if len(words(piece)) > 1 else 2)]
            break
    else:
        pieces.pop()
    left = [p for p in pieces if p and not set(words(p)) <= _PIPS | _THROW | _FILLER]
    return " ".join(left) if len(left) <= 3 else ""
