"""Known throws, written down in every documented shape, with other columns beside them."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import product

SYMBOLS = ["lightning", "fiff", "apple", "claw", "wand"]
SPELT = {
    "en": "Heads Tails Lightning Fiff Apple Claw Wand",
    "fr": "Face Pile Éclair Fiff Pomme Griffe Baguette",
    "de": "Kopf Zahl Blitz Fiff Apfel Kralle Zauberstab",
}
HEADERS = {
    "pips": {"en": "Pips|Result|Outcome", "fr": "Points|Résultat", "de": "Augen|Ergebnis"},
    "word": {"en": "Result|Outcome", "fr": "Résultat|Issue", "de": "Ergebnis"},
    "a": {"en": "Stick A|A|Die 1", "fr": "Bâtonnet A|Dé 1", "de": "Stäbchen A|Würfel 1"},
    "b": {"en": "Stick B|B|Die 2", "fr": "Bâtonnet B|Dé 2", "de": "Stäbchen B|Würfel 2"},
    "sum": {"en": "Sum|Total", "fr": "Somme|Total", "de": "Summe|Gesamt"},
    "count": {"en": "Count|Frequency", "fr": "Effectif", "de": "Anzahl|Häufigkeit"},
    "group": {"en": "Group|Team", "fr": "Groupe|Équipe", "de": "Gruppe"},
    "row": {"en": "No.|#|Throw|Trial", "fr": "N°|Lancer", "de": "Nr.|Wurf"},
    "name": {"en": "Name", "fr": "Prénom", "de": "Vorname"},
    "note": {"en": "Comment|Notes", "fr": "Remarque", "de": "Bemerkung"},
    "time": {"en": "Timestamp", "fr": "Horodateur", "de": "Zeitstempel"},
}
OWN = {"pips": "x|Ours", "word": "Coin|Got", "a": "red", "b": "blue", "count": "f|Ours", "row": "k"}
KINDS = {  # each with its outcomes, some of which are likelier than others
    "stick": [0, 1, 2, 3],
    "sum": [a + b for a, b in product(range(4), repeat=2)],
    "die": [1, 2, 3, 4, 5, 6],
    "dice-sum": [a + b for a, b in product(range(1, 7), repeat=2)],
    "d20": list(range(1, 21)),
    "both": list(product(range(4), repeat=2)),
    "dice": list(product(range(1, 7), repeat=2)),
    "coin": ["heads", "tails"],
    "symbol": SYMBOLS,
}
UNRELATED = {
    "Shoe size": lambda rng, row: rng.randint(33, 42),
    "Height": lambda rng, row: rng.randint(125, 170),
    "Session": lambda rng, row: 2,
    "Prize": lambda rng, row: 10 * row,
    "Siblings": lambda rng, row: rng.randint(0, 3),
    "Seconds": lambda rng, row: rng.randint(1, 15),
}
TEAMS = ["Owls", "Foxes", "Hares", "Otters"]


@dataclass
class Written:
    text: str
    counts: Counter
    shape: str
    kind: str
    groups: int
    headers: str  # "clear", "own" or "none"
    unrelated: str | None


class Writer:
    def __init__(self, seed, sizes):
        self.rng = rng = random.Random(seed)
        self.language = rng.choice(list(SPELT))
        self.kind = rng.choice(list(KINDS))
        self.outcomes = sorted(set(KINDS[self.kind]))
        self.headers = rng.choice(["clear", "clear", "own", "none"])
        self.variant = rng.randrange(6)
        size, groups = rng.choice(sizes), rng.choice([1, 1, 2, 3, 4])
        numbered = [f"{self.head('group', 'clear')} {n + 1}" for n in range(groups)]
        names = numbered if self.headers == "clear" else TEAMS[:groups]
        self.throws = {name: rng.choices(KINDS[self.kind], k=size) for name in names}
        self.is_paired = isinstance(self.outcomes[0], tuple)
        self.has_words = isinstance(self.outcomes[0], str)

    def head(self, what, headers=None):
        if what == "pips" and self.has_words:
            what = "word"
        is_own = (headers or self.headers) == "own" and what in OWN
        choices = (OWN[what] if is_own else HEADERS[what][self.language]).split("|")
        return choices[self.variant % len(choices)]

    def cell(self, throw):
        if self.is_paired:
            return f"{throw[0]}+{throw[1]}"
        if not self.has_words:
            return throw
        word = SPELT[self.language].split()[["heads", "tails", *SYMBOLS].index(throw)]
        return [word, word.lower(), word[0] if self.kind == "coin" else word][self.variant % 3]

    def long(self, entries, counted=False):
        """A line for each (group, throw, count)."""
        is_split = self.is_paired and self.variant < 4
        header = [self.head("a"), self.head("b")] if is_split else [self.head("pips")]
        has_sum = is_split and not counted and self.variant == 1
        header += [self.head("sum")] * has_sum + [self.head("count")] * counted
        several = len(self.throws) > 1
        rows = [
            [group] * several
            + (list(throw) if is_split else [self.cell(throw)])
            + ([sum(throw)] if has_sum else [])
            + [n] * counted
            for group, throw, n in entries
        ]
        return [self.head("group")] * several + header, rows

    def list(self):
        return self.long([(g, x, 1) for g, throws in self.throws.items() for x in throws])

    def long_tally(self):
        entries = [(g, x, own.count(x)) for g, own in self.throws.items() for x in self.outcomes]
        return self.long([entry for entry in entries if entry[2] or self.variant], counted=True)

    def column_per_group(self):
        rows = zip(*self.throws.values(), strict=True)
        return list(self.throws), [[self.cell(throw) for throw in row] for row in rows]

    def row_per_group(self):
        size = len(next(iter(self.throws.values())))
        header = [f"Throw {n + 1}" for n in range(size)]
        rows = [[group, *map(self.cell, own)] for group, own in self.throws.items()]
        return [self.head("group"), *header], rows

    def tally_column_per_group(self):
        rows = [[self.cell(x), *(t.count(x) for t in self.throws.values())] for x in self.outcomes]
        has_total = self.variant % 2
        header = [self.head("pips"), *self.throws] + [self.head("sum")] * has_total
        return header, [row + [sum(row[1:])] * has_total for row in rows]

    def tally_row_per_group(self):
        if self.is_paired:
            return self.two_way()
        rows = [[group, *map(own.count, self.outcomes)] for group, own in self.throws.items()]
        # Under "Group", 1 to 6 may as well number each group's throws.
        corner = self.head("pips" if self.variant % 2 or self.outcomes[0] == 1 else "group")
        return [corner, *map(self.cell, self.outcomes)], rows

    def two_way(self):
        faces = sorted({a for a, _b in self.outcomes})
        seen = Counter(x for own in self.throws.values() for x in own)
        return ["A\\B", *faces], [[a, *(seen[a, b] for b in faces)] for a in faces]

    def tally_marks(self):
        header, rows = self.long_tally()
        marks = [" ".join(["|||||"] * (n // 5) + ["|" * (n % 5)]).strip() for *_rest, n in rows]
        return header, [[*row[:-1], mark] for row, mark in zip(rows, marks, strict=True)]

    def two_columns_per_group(self):
        if not self.is_paired:
            return self.column_per_group()
        header = [f"{group} {side}" for group in self.throws for side in "AB"]
        rows = zip(*self.throws.values(), strict=True)
        return header, [[pips for throw in row for pips in throw] for row in rows]

    def beside(self, header, rows, shape):
        """Add row numbers, names, notes, times and one column of unrelated numbers."""
        rng, unrelated = self.rng, None
        is_list = shape in ("list", "column_per_group", "two_columns_per_group")
        extras = []
        if rng.random() < 0.4:
            unrelated = rng.choice(list(UNRELATED))
            values = [UNRELATED[unrelated](rng, n + 1) for n in range(len(rows))]
            extras.append((rng.choice([0, len(header)]), unrelated, values))
        if rng.random() < 0.25:
            notes = [rng.choice(["", "", "fell off", "fine"]) for _row in rows]
            extras.append((99, self.head("note"), notes))
        if rng.random() < 0.25 and is_list:
            extras.append((0, self.head("name"), rng.choices(["Ada", "Max", "Léa"], k=len(rows))))
        if rng.random() < 0.15:
            extras.append((0, self.head("time"), [f"10:{n % 60:02}" for n in range(len(rows))]))
        if rng.random() < (0.5 if is_list else 0.15):
            title = self.head("row") if is_list else "No."
            extras.append((0, title, range(1, len(rows) + 1)))
        for place, title, values in extras:
            header.insert(place, title)
            for row, value in zip(rows, values, strict=True):
                row.insert(place, value)
        return unrelated


SHAPES = ["list", "list", "column_per_group", "row_per_group"]
SHAPES += ["long_tally", "tally_column_per_group", "tally_row_per_group"]
SHAPES += ["tally_marks", "two_columns_per_group", "typed_lines", "table_per_group", "in_rows"]


def written(seed, sizes=(13, 30, 60)):
    writer = Writer(seed, sizes)
    rng = writer.rng
    shape = rng.choice(SHAPES)
    is_list = shape in ("typed_lines", "table_per_group", "in_rows")
    header, rows = writer.list() if is_list else getattr(writer, shape)()
    if shape == "tally_row_per_group" and writer.headers == "none":
        writer.headers = "own"  # its top line holds the outcomes
    unrelated = None if is_list else writer.beside(header, rows, shape)
    lines = rows if writer.headers == "none" else [header, *rows]
    if shape == "typed_lines":
        lines = [[f"{group}:", *map(writer.cell, own)] for group, own in writer.throws.items()]
    elif shape == "table_per_group" and len(writer.throws) > 1 and writer.headers == "clear":
        own = {group: [row[1:] for row in rows if row[0] == group] for group in writer.throws}
        lines = [line for group in own for line in [[group], header[1:], *own[group], []]]
    elif shape == "in_rows" and writer.headers == "clear":
        numbered = [[writer.head("row"), *header], *([n, *row] for n, row in enumerate(rows, 1))]
        lines = list(zip(*numbered, strict=True)) if len(writer.throws) == 1 else lines
    separator = " " if shape == "typed_lines" else rng.choice(",;\t")
    text = "".join(separator.join(map(str, line)) + "\n" for line in lines)
    counts = Counter(throw for own in writer.throws.values() for throw in own)
    title = "Our throws on Monday\n\n" * (rng.random() < 0.15)
    return Written(
        title + text, counts, shape, writer.kind, len(writer.throws), writer.headers, unrelated
    )
