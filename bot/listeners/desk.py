"""What every action at the desk shares: a refusal is explained, and Home shows the result."""

from bot import home
from bot.listeners.interaction import Handler, Interaction
from bot.views.text import escape
from graph.desk.access import RefusedError


def at_the_desk(handler: Handler) -> Handler:
    async def handle(interaction: Interaction) -> None:
        try:
            await handler(interaction)
        except RefusedError as refusal:
            await _explain(interaction, refusal)
        await home.refresh(interaction.bot, interaction.user)

    return handle


async def _explain(interaction: Interaction, refusal: RefusedError) -> None:
    """In a dialog it stands under a field, which keeps what was typed."""
    if interaction.body["type"] != "view_submission":
        await interaction.whisper(escape(str(refusal)))
        return
    blocks = interaction.body["view"]["blocks"]
    first = next(block["block_id"] for block in blocks if block["type"] == "input")
    await interaction.reject(**{refusal.field or first: str(refusal)})
