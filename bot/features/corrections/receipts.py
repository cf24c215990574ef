"""An erasure's receipt, in plain lines for a terminal or for Slack. It names nobody."""

from graph.privacy.erasure import Receipt
from kb.text import counted

_ALWAYS_COUNTED = {"cases": "Cases", "tickets": "Tickets", "entries": "Lines of history"}
_COUNTED_IF_ANY = {
    "devices": "Devices",
    "inbox": "Stored messages",
    "replies": "Stored replies",
    "reviews": "Reviews",
    "checkpoints": "Paused conversations",
    "category_examples": "Learned examples",
}
_MEMORY_GONE = "Memory: deleted."
_MEMORY_PENDING = (
    "Memory: deletion is pending until memory is available again. None of it is used meanwhile."
)
_BEYOND_REACH = (
    "Beyond our reach: people's own Slack messages, backups and exports made earlier, help "
    "articles that staff have published, and whatever was sent to a model's provider."
)


def receipt_lines(receipt: Receipt, *, memory_gone: bool) -> list[str]:
    names = _ALWAYS_COUNTED | {k: name for k, name in _COUNTED_IF_ANY.items() if receipt.rows[k]}
    kept = (
        f"Kept until a supervisor agrees: {counted(receipt.kept_cases, 'case')} with an open "
        "ticket, a repair, or a legal or safety matter."
    )
    return [
        "Erased:",
        *(f"• {name}: {receipt.rows[table]:,}" for table, name in names.items()),
        _MEMORY_GONE if memory_gone else _MEMORY_PENDING,
        f"The bot's Slack messages to be blanked: {receipt.posts:,}.",
        *([kept] if receipt.kept_cases else []),
        _BEYOND_REACH,
    ]
