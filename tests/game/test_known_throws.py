"""Single throws, against the answers of an independent model."""

import json

import networkx as nx
import pytest

import murmel
from tests.places import DATA

LINES = [
    line
    for name in ("throws.jsonl", "boards.jsonl")
    for line in (DATA / name).read_text(encoding="utf-8").splitlines()
]


def endings(state):
    if state.is_over:
        return [{"phase": "over", "winner": state.winner}]
    if state.awaits_throw:
        return [state.to_dict()]
    return [ending for choice in state.choices() for ending in endings(state.choose(choice))]


def as_set(positions):
    return {json.dumps(position, sort_keys=True) for position in positions}


@pytest.mark.parametrize("line", range(1, len(LINES) + 1))
def test_a_throw_leads_to_the_known_positions(line):
    case = json.loads(LINES[line - 1])
    parts = case.get("edition", {})
    meadow = nx.Graph(parts.pop("paths")) if "paths" in parts else None
    edition = murmel.Edition(meadow=meadow, **parts)
    state = murmel.new_game(position=case["position"], edition=edition, **case["new_game"])
    assert state.to_dict() == case["position"]
    assert as_set(endings(state.throw(*case["throw"]))) == as_set(case["after"])
