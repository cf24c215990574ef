"""Our tickets' numbers, wherever people write them."""

import re

TICKET_REFERENCE = re.compile(r"\bTKT-\d{4}-\d+\b", re.IGNORECASE)


def references_in(text: str) -> list[str]:
    return [found.upper() for found in TICKET_REFERENCE.findall(text)]


def number_of(reference: str) -> str:
    """What two spellings of one reference share: "TKT-2027-00012" and "ticket 12" give "12"."""
    return "".join(re.findall(r"\d+", reference)[-1:]).lstrip("0")
