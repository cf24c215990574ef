import pytest

from graph.language.codes import codes_in, disagree


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Error E04", "it shows E05"),
        ("Error E04", "error code: 79"),
        ("fails with 0x80070057", "fails with 0x80070005"),
        ("a 404 error", "error 500"),
        ("iPhone 12", "my iphone 13"),
        ("WH-1000XM4", "wh-1000xm5"),
        ("X200 shows E04", "X300 shows E04"),
    ],
)
def test_different_codes_of_one_family_disagree(one, other):
    assert disagree(codes_in(one), codes_in(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Error E04", "it shows e-4"),
        ("Error B200", "it shows B200"),
        ("Errors E04 and E05", "E05, and yesterday E09"),
        ("Error E04", "it shows an error"),
        ("restarts after 5", "restarts after 10"),
        ("error 3 times", "error 43"),
        ("drops 20%", "drops 50%"),
    ],
)
def test_spellings_amounts_and_silence_do_not(one, other):
    assert not disagree(codes_in(one), codes_in(other))
