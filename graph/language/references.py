"""Our tickets' numbers, wherever people write them."""

import re

TICKET_REFERENCE = re.compile(r"\bTKT-\d{4}-\d+\b", re.IGNORECASE)


def references_in(text: str) -> list[str]:
    return [found.upper() for found in TICKET_REFERENCE.findall(text)]
