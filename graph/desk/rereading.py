"""A case follows its corrected words to the device that they now name."""

from dataclasses import replace

from graph.desk.events import Moved
from graph.desk.lifecycle import Lifecycle
from graph.language.products import same_kind
from graph.memory.devices import Mention, identify
from kb.cases.entries import Entry
from kb.privacy import purges


async def reread(life: Lifecycle, entry: Entry, text: str) -> None:
    """`entry` is as it was before the correction."""
    case, was, now = life.case, Mention.within(entry.text), Mention.within(text)
    if entry.kind != "reported" or case.customer_id is None or replace(was, text=now.text) == now:
        return
    named_the_case = entry == life.dossier.problem or (was.kind and was.kind == case.product)
    kind = (now.kind if named_the_case else None) or case.product
    if not same_kind(now.kind, kind):  # a detail about some other device
        return
    device_id = await identify(life.conn, case.customer_id, replace(now, kind=kind), entry.channel)
    await life.apply(Moved(device_id or (case.device_id if kind == case.product else None), kind))
    await purges.delete_unused_devices(life.conn, list(filter(None, [case.device_id])))
