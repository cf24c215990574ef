"""The audience rule, against a model of who can read what."""

from hypothesis import given, settings
from hypothesis import strategies as st

from graph.memory.audience import Audience
from tests.support.history import an_entry

CHANNELS = ["C1", "C2", "C3", "C4"]
audiences = st.fixed_dictionaries(
    {name: st.sampled_from(["public", "private", "shared"]) for name in CHANNELS}
    | {"D1": st.just("dm")}
)
places = st.sampled_from([*CHANNELS, "D1"])


def readers(channel, audience):
    """Besides the customer. A public channel is open to every colleague, and to nobody else."""
    colleagues = {f"colleague in {name}" for name in CHANNELS}
    return {
        "dm": set(),
        "public": colleagues,
        "private": {f"colleague in {channel}"},
        "shared": {f"colleague in {channel}", f"outsider in {channel}"},
    }[audience]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    then=audiences,
    now=audiences,
    source=places | st.none(),
    here=places,
    kind=st.sampled_from(["reported", "tried", "outcome", "note"]),
    wrong=st.booleans(),
)
def test_words_reach_only_people_who_could_always_read_them(then, now, source, here, kind, wrong):
    public = frozenset(name for name, audience in now.items() if audience == "public")
    said_in_public = then.get(source) == "public"
    entry = an_entry("words", kind=kind, wrong=wrong, channel=source, said_in_public=said_in_public)
    could_read = readers(source, then[source]) & readers(source, now[source]) if source else set()
    no_new_reader = source == here or readers(here, now[here]) <= could_read

    allowed = Audience(here, now[here], public).may_hear(entry)

    assert allowed == (no_new_reader and kind != "note" and not wrong)
