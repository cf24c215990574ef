"""An erasure's receipt, in plain lines for a terminal or for Slack. It names nobody."""

from graph.language.catalogue import phrase
from graph.privacy.erasure import Receipt

_ALWAYS_COUNTED = ("cases", "tickets", "entries")
_COUNTED_IF_ANY = ("devices", "inbox", "replies", "reviews", "checkpoints", "category_examples")


def receipt_lines(receipt: Receipt, *, memory_gone: bool) -> list[str]:
    left = {"receipt-kept": receipt.kept_cases, "receipt-newer": receipt.newer_cases}
    kept = [phrase(why, count=count) for why, count in left.items() if count]
    if kept and not receipt.rows["cases"]:
        return [phrase("receipt-nothing"), *kept]
    tables = [*_ALWAYS_COUNTED, *(table for table in _COUNTED_IF_ANY if receipt.rows[table])]
    return [
        phrase("receipt-erased"),
        *(f"• {phrase('receipt-rows', table=each, count=receipt.rows[each])}" for each in tables),
        phrase("receipt-memory", gone=memory_gone),
        phrase("receipt-posts", count=receipt.posts),
        *kept,
        phrase("receipt-beyond-reach"),
    ]
