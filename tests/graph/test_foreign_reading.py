"""What the local engine makes of other languages. The sentences are model-labelled."""

import pytest

from graph.engines.local.corpus import example_texts
from graph.engines.local.foreign.reader import read_foreign
from graph.engines.local.spelling import Speller
from graph.engines.reading import Message


@pytest.fixture(scope="module")
def read():
    speller = Speller(example_texts())
    return lambda text, language="en": read_foreign(Message(text, language=language), speller)


@pytest.mark.parametrize(
    ("text", "language", "hold"),
    [
        ("La impresora no deja de echar humo", "es", "safety"),
        ("Akku brennt", "de", "safety"),
        ("L'ordinateur a pris feu sur mon bureau", "fr", "safety"),
        ("a bateria esta inchada", "pt", "safety"),
        ("Hola, mi portátil no funciona y está on fire, the laptop caught fire", "es", "safety"),
        ("Nos veremos en los tribunales", "es", "legal"),
        ("Ich werde die Sache meinem Anwalt übergeben", "de", "legal"),
        ("Je vais porter plainte contre votre magasin", "fr", "legal"),
        ("Se não resolverem vou processar vocês", "pt", "legal"),
        ("No sale humo ni huele a quemado, solo no enciende", "es", None),
        ("Die rote LED brennt dauerhaft am Drucker", "de", None),
        ("La batterie n'est pas gonflée mais elle ne charge plus", "fr", None),
        ("O sistema não consegue processar o pagamento", "pt", None),
        ("Danke, aber es geht immer noch nicht", "de", None),
        ("Ноутбук не включается", "ru", None),
        ("パソコンが起動しません", "ja", None),
    ],
)
def test_a_message_is_held_or_else_left_to_a_person(read, text, language, hold):
    reading = read(text)

    assert (reading.language, reading.hold, reading.is_unread) == (language, hold, True)


@pytest.mark.parametrize("text", ["Danke!", "merci beaucoup :pray:", "gracias", "Olá", "grazie"])
def test_thanks_and_greetings_state_nothing(read, text):
    assert not read(text).is_complaint


@pytest.mark.parametrize(
    "text",
    [
        "",
        "startup issues",
        "plz hlp prnter brokn agian",
        "kubectl nginx ingress oomkilled",
        "José Müller's laptop died",
        "Please ask Mr Rauch about the new monitor",
        "My Outlook says 'Die Verbindung ist nicht verfügbar' when I open it",
        "\x00 \ud800 \uffff",
    ],
)
def test_english_stays_english(read, text):
    assert read(text) is None


def test_only_unclear_words_take_their_conversations_language(read):
    assert read("ja", "de").language == "de"
    assert read("It is still not working at all", "de") is None
