"""An erasure's receipt, in plain lines for a terminal or for Slack. It names nobody."""

from graph.erasure import Receipt
from kb.text import counted

_NAMES = {
    "cases": "Cases",
    "tickets": "Tickets",
    "entries": "Lines of history",
    "devices": "Devices",
    "inbox": "Stored messages",
    "replies": "Stored replies",
    "reviews": "Reviews",
    "checkpoints": "Paused conversations",
    "category_examples": "Learned examples",
}
_MEMORY_GONE = "Memory (Hindsight): deleted."
_MEMORY_PENDING = (
    "Memory (Hindsight): deletion is pending. The bot finishes it as soon as it reaches "
    "Hindsight, and recalls none of it meanwhile."
)
_BEYOND_REACH = (
    "Beyond our reach: what people themselves wrote in Slack, backups and exports made earlier, "
    "help articles that staff have published, and whatever was sent to a model's provider."
)


def receipt_lines(receipt: Receipt, *, memory_gone: bool) -> list[str]:
    kept = (
        f"Kept until a supervisor agrees: {counted(receipt.kept_cases, 'case')} with an open "
        "ticket, a repair, or a legal or safety matter."
    )
    return [
        "Erased:",
        *(f"  {name}: {receipt.rows[table]:,}" for table, name in _NAMES.items()),
        _MEMORY_GONE if memory_gone else _MEMORY_PENDING,
        f"The bot's Slack messages: {receipt.posts:,} to be blanked as soon as the bot is running.",
        *([kept] if receipt.kept_cases else []),
        _BEYOND_REACH,
    ]
