"""Numbers in English, French and German words, and the words that may follow one as its unit.

All text here is in small letters, without accents. text2num would read whole numbers, but it is
compiled, so the static site could not have it.
"""

import difflib
import re
from fractions import Fraction

from murmel.text import language

_TO_19 = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    "fr": "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize dixsept dixhuit dixneuf",
    "de": "null ein zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn "
    "funfzehn sechzehn siebzehn achtzehn neunzehn",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety hundred",
    "fr": "vingt trente quarante cinquante soixante soixantedix quatrevingt quatrevingtdix cent",
    "de": "zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig hundert",
}
_SCALES = {"million": 10**6, "thousand": 1000, "mille": 1000, "tausend": 1000}
_SCALES |= {"hundred": 100, "cent": 100, "hundert": 100}
_ENGLISH_PARTS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_ENGLISH_PARTS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth", "ty": "tieth"}


def _spelled(n: int, code: str) -> str:
    """From 0 to 100, without spaces or hyphens."""
    if n < 20:
        return _TO_19[code].split()[n]
    ones = n % 20 if code == "fr" and 60 < n < 100 else n % 10
    tens = _TENS[code].split()[(n - ones) // 10 - 2]
    if not ones:
        return tens
    if code == "de":
        return f"{_spelled(ones, code)}und{tens}"
    return tens + ("et" if code == "fr" and n % 10 == 1 and n < 80 else "") + _spelled(ones, code)


def _part(n: int, code: str) -> str:
    """Sixteenth, seizieme or sechzehntel."""
    word = _spelled(n, code)
    if code == "fr":
        return re.sub("neuf$", "neuv", re.sub("cinq$", "cinqu", word)).removesuffix("e") + "ieme"
    if code == "de":
        return word.removesuffix("t") + "tel" if n < 20 else word + "stel"
    end = next((end for end in _ENGLISH_PARTS if word.endswith(end)), "")
    return word.removesuffix(end) + _ENGLISH_PARTS.get(end, "th")


_WHOLES = {_spelled(n, code): n for code in _TO_19 for n in range(100)}
_WHOLES |= {"nought": 0, "une": 1, "eins": 1, "eine": 1, "fourty": 40, "quatrevingts": 80}
_PARTS = {_part(n, code): n for code in _TO_19 for n in range(3, 101)}
_PARTS |= {"half": 2, "halve": 2, "demi": 2, "demie": 2, "moitie": 2, "halb": 2, "halbe": 2}
_PARTS |= {"halfte": 2, "tiers": 3, "drittel": 3, "quarter": 4, "quart": 4, "siebtel": 7}
_PARTS |= {"thousandth": 1000, "millieme": 1000, "tausendstel": 1000}
_HALF = re.compile(r"(the |la |die )?(half|demie?|moitie|halb|halfte|einhalb)")

# After a number, these change its value or what is claimed of it.
_NO_UNITS = """
    and not nor but more less fewer least most than over under above below plus minus negative
    max maximum minimum out each either many few lots except unless against odds too extra first
    second half twice double doubled halved triple tripled squared cubed root power factorial
    recurring repeating tens dozen score grand mil billion trillion percent percentage pct permille
    pas non sauf mais moins sur contre chacun chacune dessus dessous davantage negatif carre cube
    racine puissance factorielle periodique dizaine douzaine vingtaine centaine millier milliard
    pour pourcent pourcentage und oder nicht kein keine aber ausser mehr weniger mindestens
    hochstens maximal minimal uber unter aus bis gegen jeweils negativ doppelt quadrat quadriert
    hoch wurzel fakultat periode periodisch dutzend tsd mio mrd millionen prozent promille
    upward downward onward higher lower bigger smaller greater larger longer shorter aufwarts
    abwarts hoher niedriger grosser kleiner superieur inferieur
    loss lost lose losing debt deficit owed perte perd perdu dette verlust verliert verloren
    schulden pence penny pennies centime
"""
_MEANINGFUL = {*_NO_UNITS.split(), *_WHOLES, *_PARTS, *_SCALES}
# Harmless, although they are short or look like a misspelt number.
_UNITS = {"a", "an", "of", "on", "d", "de", "du", "en", "im", "m", "cm", "km", "kg", "for", "fur"}
_UNITS |= {"time", "trie", "tree", "set", "serie", "seite", "zweige", "event", "centre"}
_EASILY_MISSPELT = [*_WHOLES, *_PARTS, *_SCALES, "dozen", "percent", "pourcent", "prozent"]


def in_words(text: str) -> Fraction | None:
    """The value of "twenty-one", "un quart", "3 sixteenths" or "two and a half"."""
    text = re.sub(r"(?<=.) ?einhalb$", " und halb", text.replace("dreiviertel", "drei viertel"))
    words = re.split(r"(?<=[a-z])-| ", text)
    if (whole := _whole(words)) is not None:
        return Fraction(whole)
    if _HALF.fullmatch(text):
        return Fraction(1, 2)
    found = set()
    for cut in range(1, len(words)):
        top, rest = _counted(words[:cut]), words[cut:]
        if top is None:
            continue
        if rest[0] in ("and", "et", "und"):
            if (part := in_words(" ".join(rest[1:]))) and part < 1:
                found.add(top + part)
        elif bottom := _parts("".join(rest), top):
            found.add(Fraction(top, bottom))
    return found.pop() if len(found) == 1 else None


def _counted(words: list[str]) -> int | None:
    if re.fullmatch("[0-9]+", text := " ".join(words)):
        return int(text)
    return 1 if text in ("a", "an") else _whole(words)


def _parts(word: str, how_many: int) -> int | None:
    """Several parts need their plural, or "twenty-fifth" would be 20/5."""
    if word in _PARTS and (how_many == 1 or word.endswith(("tel", "tiers"))):
        return _PARTS[word]
    return _PARTS.get(word[:-1]) if word.endswith("s") else None


def _whole(words: list[str]) -> int | None:
    text = "".join(words)
    for name, scale in _SCALES.items():
        if found := re.fullmatch(f"(.*?){name}(?:s$|and|und)?(.*)", text):
            before, after = found.groups()
            is_french = before in _TO_19["fr"].split() and (before != "six" or language() == "fr")
            if name == "cent" and before and not is_french:  # "six cents" is money
                return None
            times = 1 if before in ("", "a") else _whole([before])
            rest = _whole([after]) if after else 0
            if not times or rest is None or max(times, rest) >= scale:
                return None
            return times * scale + rest
    return _WHOLES.get(text)


def is_unit(word: str) -> bool:
    """Whether a number means the same without this word after it."""
    forms = {word, word.removesuffix("s")}
    if word in _UNITS or (len(word) > 3 and forms & _UNITS):
        return True
    if len(word) < 3 or forms & _MEANINGFUL or _whole([word]) is not None:  # 2k, 3rd, 2 dozen
        return False
    if word.endswith(tuple(_PARTS)):  # German writes zweidrittel as one word
        return False
    alike = [known for known in _EASILY_MISSPELT if known[0] == word[0]]
    return not difflib.get_close_matches(word, alike, 1, cutoff=0.8)
