"""A tuple that a notebook shows as a short table, and not as a page of brackets."""

from typing import Any

LONGEST_REPR = 1000  # letters


class Listing(tuple[Any, ...]):
    __slots__ = ()

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Listing(found) if isinstance(place, slice) else found

    def __repr__(self) -> str:
        from murmel.draw.tables.listings import listing_text

        # A short one reads as any tuple does.
        if (
            len(self) <= 30
            and len(plain := super().__repr__()) <= LONGEST_REPR
            and "\n" not in plain
        ):
            return plain
        return listing_text(self)

    def _repr_html_(self) -> str | None:
        from murmel.draw.tables.listings import listing_html

        return listing_html(self) if self else None
