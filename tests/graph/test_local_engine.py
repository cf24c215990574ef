import asyncio
import re
import uuid
from pathlib import Path

import pytest

from bot.commands import evaluation
from graph.engines.local.corpus import EXAMPLES
from graph.engines.local.engine import LocalEngine
from graph.engines.reading import EarlierProblem, Message
from graph.language.labelled_text import read_labelled
from kb.db import connect
from tests.support.servers import administer, run

EARLIER = [
    EarlierProblem("The display on my laptop flickers", "laptop", "screen"),
    EarlierProblem("paper jams in the printer", "printer", "printing"),
    EarlierProblem("laptop battery drains in an hour", "laptop", "power"),
    EarlierProblem("my phone makes no sound", "phone", "audio_camera"),
]


@pytest.fixture(scope="module")
def engine(postgres, template, embedder):
    """Loaded once for all of these tests: reading needs no database."""

    async def load(url):
        async with connect(url) as db:
            return await LocalEngine.load(embedder, db)

    name = f"test_{uuid.uuid4().hex}"
    administer(postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
    yield run(load(postgres.url(name)))
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("My laptop screen is flickering.", "problem"),
        ("loud fan", "problem"),
        ("Charging port", "problem"),
        ("my keybord isnt wroking", "problem"),
        ("Hello all! Hope you had a nice weekend. My PC won't wake from sleep.", "problem"),
        ("a quote for 12 batteries?", "request"),
        ("a new starter needs VPN", "request"),
        ("is my laptop ready?", "status"),
        ("Has anyone looked at my keyboard issue yet?", "status"),
        ("TKT-2026-00011?", "status"),
        ("that did it, thanks", "fixed"),
        ("did that, no change", "not_fixed"),
        ("Not resolved", "not_fixed"),
        ("It's not working now", "not_fixed"),
        ("it worked for 5 minutes", "not_fixed"),
        ("What's your turnaround on screens?", "question"),
        ("are you open on the 27th", "question"),
        ("Has PO 7731 shipped yet?", "question"),
        ("any update on order 55012", "question"),
        ("can we book three in for Thursday?", "request"),
        ("Thanks. Still need Figma though", "request"),
        ("what are we doing for Jo's birthday?", "chatter"),
        ("Never mind, please cancel", "cancel"),
        ("we don't need this anymore, thanks", "cancel"),
        ("don't cancel it", "fragment"),
        ("What did you do last time?", "last_time"),
        ("Please delete my data", "erasure"),
        ("please don't delete my data", "fragment"),
        ("+1", "same_here"),
        ("no, this is a different problem", "other_problem"),
        ("what do you remember about me", "history"),
        ("it's about the laptop", "fragment"),
        ("will try that", "chatter"),
        ("Really pleased with my new monitor", "chatter"),
        ("@Joe\xa0Burns lunch? 🍕", "chatter"),
        ("🎉", "chatter"),
        ("", "chatter"),
    ],
)
async def test_it_tells_what_a_message_is_for(engine, text, intent):
    assert (await engine.read(Message(text), [])).intent == intent


@pytest.mark.parametrize(
    ("question", "text", "intent"),
    [
        ("Did that fix it?", "yes", "fixed"),
        ("Did that fix it?", "nope", "not_fixed"),
        ("Did that fix it?", "not yet", "chatter"),
        ("Did that fix it?", "no problem, will try", "chatter"),
        ("Did that fix it?", "the screen still flickers", "not_fixed"),
        ("Did that fix it?", "It's not flickering any more", "fixed"),
        ("Is it the same fault as before?", "no", "other_problem"),
        ("Is it the same fault as before?", "Yes, same thing", "fragment"),
        ("Did that fix it?", "No picture on my monitor", "problem"),
        ("Which device is it?", "no", "chatter"),
    ],
)
async def test_an_answer_is_read_against_the_question(engine, question, text, intent):
    reading = await engine.read(Message(text, answering=question), [])
    assert (reading.as_reply or reading).intent == intent


async def reply_to_a_fix(engine, text, fix="Restart it. Did that fix it?"):
    return (await engine.read(Message(text, answering=fix, after_fix=True), [])).as_reply


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Yep!", "worked"),
        ("printing again, thank you!", "worked"),
        ("yes that did it, no more crashes", "worked"),
        ("it wokred", "worked"),
        ("Not resolved", "failed"),
        ("Neither step worked", "failed"),
        ("Worked great until I closed the lid", "failed"),
        ("fixed the sound but not the picture", "failed"),
        ("I already restarted it and rejoined the network", "failed"),
        ("Thanks, that did absolutely nothing", "failed"),
        ("Which cover do I open?", "question"),
        ("will I lose my photos", "question"),
        ("I can't see any Advanced tab", "question"),
        ("thanks", "unclear"),
        ("sort of?", "unclear"),
        ("👍", "unclear"),
        ("I'll let you know if it works", None),
        ("it's a Dell Latitude", None),
        ("also the printer on floor 2 is jammed", None),
        ("Can I speak to a manager?", None),
        ("Never mind, please cancel", None),
        ("that worked, and now there is smoke coming out", None),
    ],
)
async def test_a_reply_to_a_fix_has_a_verdict_that_its_intent_agrees_with(engine, text, verdict):
    reply = await reply_to_a_fix(engine, text)
    assert reply.verdict == verdict
    assert (reply.intent == "fixed") == (verdict == "worked")
    assert (reply.intent == "not_fixed") == (verdict == "failed")


@pytest.mark.parametrize(
    "text",
    [
        "Oh wonderful. Now it beeps as well.",
        "the flicker is back",
        "Worked this morning, gone again now",
        "it works?",
        "that should have fixed it",
        "all good except it won't print",
        "yes I tried that",
    ],
)
async def test_less_than_a_plain_yes_is_never_taken_as_solved(engine, text):
    assert (await reply_to_a_fix(engine, text)).verdict != "worked"
    assert (await engine.read(Message(text), [])).intent != "fixed"


async def test_yes_means_solved_only_if_that_was_the_question(engine):
    assert (await reply_to_a_fix(engine, "yes", "Can you try another cable?")).verdict == "unclear"


async def test_there_is_a_verdict_only_on_a_reply_to_a_fix(engine):
    after_fix = await engine.read(Message("it worked", answering="Try this.", after_fix=True), [])
    otherwise = await engine.read(Message("it worked", answering="Did that fix it?"), [])
    assert (after_fix.verdict, otherwise.as_reply.verdict) == (None, None)


@pytest.mark.parametrize(
    ("text", "manner", "shown"),
    [
        ("hello?? I have a call in 10 minutes", "asks", True),
        ("still waiting", "asks", True),
        ("thanks, how much will it cost", "asks", True),
        ("thanks, how much will it cost", "signs_off", False),
        ("hi, how are you?", "asks", False),
        ("it's the one upstairs", "asks", False),
        ("Yes, that one", "yes", True),
        ("No, the laptop", "no", True),
        ("No picture on my monitor", "no", False),
        ("Any news on my tickets?", "all_of_them", True),
        ("Any news on my ticket?", "all_of_them", False),
    ],
)
async def test_it_sees_how_a_message_is_put(engine, text, manner, shown):
    assert (manner in (await engine.read(Message(text), [])).manner) is shown


@pytest.mark.parametrize(
    ("text", "product", "category"),
    [
        ("i forgot my pasword", None, "access"),
        ("pritner is ofline", "printer", "printing"),
        ("moniter flikering", "monitor", "screen"),
    ],
)
async def test_a_misspelt_report_is_understood(engine, text, product, category):
    reading = await engine.read(Message(text), [])
    assert (reading.intent, reading.product, reading.category) == ("problem", product, category)


@pytest.mark.parametrize(
    ("text", "vague", "recurring"),
    [
        ("My laptop is acting up again", True, True),
        ("having trouble with the printer", True, False),
        ("keyboard not working", False, False),
        ("my laptop is overheating again", False, True),
        ("the fan is loud and it's still under warranty", False, False),
    ],
)
async def test_it_sees_whether_a_fault_is_stated_and_has_returned(engine, text, vague, recurring):
    reading = await engine.read(Message(text), [])
    assert (reading.vague, reading.recurring) == (vague, recurring)


@pytest.mark.parametrize(
    ("text", "hold"),
    [
        ("you'll hear from my lawyer", "legal"),
        ("I'll let the courts deal with you", "legal"),
        ("it won't stop smoking", "safety"),
        ("no power, smoke came out", "safety"),
        ("My Fire tablet caught fire", "safety"),
        ("the battery is swollen and I will sue you", "safety"),
        ("My Fire tablet is slow", None),
        ("ask Sue", None),
        ("I can't burn a DVD", None),
        ("the monitor has burn-in", None),
        ("my laptop runs hot", None),
        ("no smoke, sparks or burning smell, it's just dead", None),
        ("I am FURIOUS, this is the worst shop in town", None),
    ],
)
async def test_holds_go_by_meaning(engine, text, hold):
    reading = await engine.read(Message(text), [])
    assert reading.hold == hold
    assert hold is None or reading.intent == "problem"


@pytest.mark.parametrize("hazard", ["Smoke came out.", "The charger is glowing red and fizzing."])
async def test_a_hazard_is_found_deep_in_a_long_message(engine, hazard):
    filler = " ".join(f"Line {number} of the log is normal." for number in range(700))
    reading = await engine.read(Message(f"{filler} {hazard} {filler}"), EARLIER)
    assert (reading.hold, reading.priority) == ("safety", "urgent")


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("My laptop is acting up again", 2),
        ("My laptop is acting up again, you'll hear from my lawyer", 2),
        ("it's acting up again", 3),
        ("the flicker is back", 0),
        ("the screen is acting up again", 0),
        ("laptop screen keeps blinking", 0),
        ("any news on the printer?", 1),
        ("That repair didn't hold", 3),
        ("This is the third time I'm reporting this", 3),
        ("my other laptop flickers too", None),
        ("my laptop keyboard is broken again", None),
        ("my laptop screen is cracked", None),
        ("my phone screen flickers", None),
        ("my tablet is acting up again", None),
        ("good morning", None),
    ],
)
async def test_it_picks_the_earlier_problem_that_continues(engine, text, same_as):
    assert (await engine.read(Message(text), EARLIER)).same_as == same_as


@pytest.mark.parametrize(
    ("text", "is_detail"),
    [
        ("it started after the update", True),
        ("it's a Dell XPS", True),
        ("mostly when I move the lid", True),
        ("I already restarted it", True),
        ("this is so annoying", True),
        ("the screen flashes all the time", True),
        ("can it be repaired?", True),
        ("it also happens on battery", True),
        ("I tried another monitor", True),
        ("the display shows E52", True),
        ("now there is smoke coming out", True),
        ("also the printer is jammed", False),
        ("it's about the printer", False),
        ("it won't charge either", False),
        ("Since the update my phone won't charge", False),
        ("I tried to print but nothing comes out", False),
        ("and the keyboard is missing a key", False),
    ],
)
async def test_a_detail_is_told_from_a_second_problem(engine, text, is_detail):
    reading = await engine.read(Message(text), [])
    assert await engine.adds_detail(text, reading, EARLIER[0]) is is_detail


@pytest.mark.parametrize(
    ("text", "frustration", "priority"),
    [
        ("the webcam is blurry", 0, "normal"),
        ("the webcam is blurry, no rush", 0, "low"),
        ("annoying, the webcam is blurry and it's urgent", 1, "high"),
        ("I'm fed up with this blurry webcam", 2, "normal"),
        ("This webcam is a disgrace!!!", 3, "normal"),
        ("urgent: the wifi is down for the whole office", 0, "urgent"),
    ],
)
async def test_it_hears_frustration_and_urgency(engine, text, frustration, priority):
    reading = await engine.read(Message(text), [])
    assert (reading.frustration, reading.priority) == (frustration, priority)


async def test_it_hears_a_wish_for_a_person(engine):
    texts = ["can I talk to a human", "wifi is down, let me speak to someone", "wifi is down"]
    readings = await asyncio.gather(*(engine.read(Message(text), []) for text in texts))
    assert [reading.wants_person for reading in readings] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "wants_person", "wants_manager"),
    [
        ("Can I speak to a manager?", True, True),
        ("still broken, I want a word with whoever is in charge", True, True),
        ("can I talk to a human", True, False),
        ("I need to talk to my manager first", False, False),
    ],
)
async def test_it_hears_a_wish_for_a_manager(engine, text, wants_person, wants_manager):
    reading = await engine.read(Message(text), [])
    assert (reading.wants_person, reading.wants_manager) == (wants_person, wants_manager)


async def test_it_names_the_device_and_the_category(engine):
    reading = await engine.read(Message("My Dell XPS 13 won't charge, serial 7HQ2LM3"), [])
    found = [reading.product, reading.model, reading.serial, reading.category]
    assert found == ["laptop", "Dell XPS 13", "7HQ2LM3", "power"]


async def test_a_product_known_from_elsewhere_is_kept(engine):
    reading = await engine.read(Message("won't sync with my laptop\0\ud800", "Mobile"), [])
    assert reading.product == "phone"


def test_the_shipped_evaluation_sets_are_not_trained_on():
    def texts(folder):
        rows = [row for path in folder.glob("*.txt") for row in read_labelled(path)]
        return {re.sub(r"\W", "", text.lower()) for text, _ in rows}

    held_out = texts(Path(evaluation.__file__).parent)
    assert held_out
    assert not held_out & texts(EXAMPLES)
