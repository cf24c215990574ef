import pytest

from graph.language.products import (
    canonical_product,
    model_in,
    product_in,
    products_in,
    same_kind,
    serial_in,
)


@pytest.mark.parametrize(
    ("text", "kind", "model"),
    [
        ("my Dell XPS 13 died", "laptop", "Dell XPS 13"),
        ("the ThinkPad crashed 3 times", "laptop", "ThinkPad"),
        ("iPhone 12 won't pair with my laptop", "phone", "iPhone 12"),
        ("Galaxy Tab S7 is slow", "tablet", "Galaxy Tab S7"),
        ("the HP printer shows E04", "printer", "HP"),
        ("the mouse on my laptop sticks", "laptop", None),
        ("the headphone jack crackles", None, None),
        ("a dead pixel", None, None),
        ("the till is frozen", "till", None),
        ("it can wait till 5", None, None),
        ("my desk phone has no dial tone", "desk phone", None),
        ("the card machine declines everything", "card reader", None),
        ("the SD card reader is dead", None, None),
        ("my keyboard sticks", "keyboard", None),
        ("the keyboard on my laptop sticks", "laptop", None),
        ("the webcam on this PC is black", "computer", None),
    ],
)
def test_the_first_device_named_is_found(text, kind, model):
    assert (product_in(text), model_in(text)) == (kind, model)


def test_a_kind_has_one_spelling():
    names = ["Mobile", "iPhone", " Coffee  Machine"]
    assert [canonical_product(name) for name in names] == ["phone", "phone", "coffee machine"]


@pytest.mark.parametrize(
    ("text", "serial"),
    [
        ("serial number is c02xk1ab", "C02XK1AB"),
        ("S/N: 55-1200-A", "55-1200-A"),
        ("order #48213", "48213"),
        ("my order TKT-2026-00011", None),
        ("error 0x80070643", None),
        ("can I order 12 batteries", None),
        ("the serial port is dead", None),
    ],
)
def test_only_a_number_called_a_serial_is_one(text, serial):
    assert serial_in(text) == serial


def test_a_part_is_no_second_device():
    assert products_in("my laptop's keyboard, charger and hard drive") == {"laptop"}


def test_a_part_named_alone_may_belong_to_a_device_that_has_one():
    assert same_kind("keyboard", "laptop")
    assert not same_kind("keyboard", "printer")
    assert not same_kind("laptop", "desktop")
