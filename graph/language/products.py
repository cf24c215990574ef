"""The kind of device that a text speaks of, and its model and serial number."""

import re
from functools import lru_cache

# Nouns that name a kind outright. A longer name wins over one inside it ("galaxy tab").
_KINDS = {
    "laptop": r"lap ?tops?|labtop|latop|laptp|lpatop|notebook|netbook|ultrabook",
    "phone": r"(?:smart|cell ?|mobile |(?<!desk ))phones?(?! number| call| me\b| case)"
    r"|mobiles?(?! data| app| hotspot)|handset|(?:(?<=my )|(?<=the ))telephone(?! number)",
    "tablet": r"tablets?",
    "desktop": r"desktop (?:computer|pc)|(?:tower|gaming) pc|workstation"
    r"|(?<!remote )(?<!the )(?<!docker )(?<!bi )(?<!github )desktops?"
    r"(?! app| icon| shortcut| background)",
    "printer": r"printers?(?:/scanner)?|(?:photo)?copier|plotter",
    "scanner": r"scanners?",
    "monitor": r"(?<!to )monitors?",
    "tv": r"tvs?|televisions?|telly",
    "router": r"routers?|modem|access point",
    "headphones": r"head ?phones?(?! jack| socket| port)|headsets?|ear ?(?:buds?|phones?)",
    "speaker": r"sound ?bar|(?:bluetooth|smart|portable|wireless) speaker",
    "camera": r"(?:digital|compact|video|security) camera|dslr|camcorder",
    "console": r"(?:games?|gaming) console",
    "watch": r"smart ?watch|fitness tracker|(?<=my )watch",
    "e-reader": r"e-?reader",
    "projector": r"projectors?",
    "power bank": r"power ?bank",
    "desk phone": r"(?:desk|voip|conference|landline) ?phones?|landline",
    "till": r"(?:(?<=the )|(?<=our )|(?<=my )|(?<=front ))till(?! receipt| roll)|tills"
    r"|cash register|epos|till(?= (?:\d )?(?:is|has|keeps|won|drawer))|pos (?:terminal|system)",
    "card reader": r"(?<!sd )(?<!memory )(?<!smart )card (?:reader|machine|terminal)s?"
    r"|payment terminal|pdq",
    "drone": r"drones?|quadcopter",
    "vr headset": r"vr headset",
    "doorbell": r"(?:video|smart|ring) doorbell",
    "vacuum cleaner": r"vacuum(?: cleaner)?|hoover|roomba",
    "record player": r"turntable|record player",
    "kettle": r"kettle(?! lead)",
    "toaster": r"toaster",
    "oven": r"oven|cooker",
    "hob": r"hob",
    "fridge": r"fridge(?:[ -]freezer)?|refrigerator",
    "freezer": r"freezer",
    "washing machine": r"(?<!through the )(?<!in the )washing machine",
    "dishwasher": r"dishwasher",
}
# Product lines, which name a kind and begin a model's name.
_LINES = {
    "laptop": r"mac ?book|think(?:pad|book)|ideapad|chromebook|xps|latitude|inspiron|vostro"
    r"|elitebook|probook|pavilion|spectre|zenbook|vivobook|aspire|surface (?:laptop|book)"
    r"|(?<=lenovo )(?:yoga|legion)|(?<=hp )(?:envy|omen)|galaxy book",
    "tablet": r"ipad|galaxy tab|surface (?:pro|go)|(?:kindle|amazon) fire(?! tv)|fire hd",
    "watch": r"(?:apple|galaxy|pixel) watch|fitbit",
    "headphones": r"air ?pods?|(?:galaxy|pixel) buds|jabra",
    "phone": r"iphone|galaxy|google pixel|pixel(?= \d)|oneplus|xperia|redmi|fairphone"
    r"|moto(?= [ge])",
    "desktop": r"imac|mac (?:mini|studio)|optiplex|thinkcentre|elitedesk"
    r"|(?:xps|inspiron|vostro|pavilion|aspire) (?:desktop|tower)",
    "printer": r"(?:laser|desk|office)jet|pixma|ecotank",
    "monitor": r"ultrasharp",
    "tv": r"bravia",
    "speaker": r"sonos|homepod|echo dot",
    "camera": r"gopro",
    "console": r"playstation|ps[345]|xbox|nintendo switch|steam deck",
    "e-reader": r"kindle|kobo",
    "desk phone": r"yealink|polycom",
    "card reader": r"sumup|zettle|verifone|ingenico",
    "drone": r"mavic",
    "vr headset": r"oculus|meta quest",
}
# Often a part of another device, so they count only when no other device is named.
_ACCESSORIES = {
    "computer": r"computers?|pcs?|mac(?! address)",
    "dock": r"(?<!\bi )dock|docking station",
    "keyboard": r"(?:wireless|bluetooth|usb|external|mechanical) keyboard",
    "mouse": r"mouse(?! pointer| cursor| pad)",
    "drive": r"external (?:hard )?(?:drive|disk|ssd)|usb stick|nas"
    r"|(?:usb|flash|thumb|pen|portable) (?:hard )?drive|memory stick|(?:sd|memory) card(?! reader)",
    "webcam": r"(?:usb|external) web ?cam",
    "controller": r"(?<!domain )controllers?|game ?pad|joy-?cons?|joystick",
    "network switch": r"(?:network|ethernet|poe) switch",
}
# Sold alone, but also built in or supplied: beside a device's name, these are part of it.
_PARTS = {
    "keyboard": r"keyboards?(?! shortcut)",
    "webcam": r"web ?cams?",
    "charger": r"chargers?|power (?:adapt[eo]r|brick)",
    "drive": r"hard (?:drive|disk)s?|ssd|hdd",
}
_COMPUTERS = {"computer", "laptop", "desktop"}
_PORTABLES = {"phone", "tablet", "watch", "headphones", "camera", "e-reader", "drone"}
# The kinds that a loosely named one may turn out to be, or to be part of.
_MAY_BE = {
    "computer": _COMPUTERS,
    "keyboard": _COMPUTERS | {"tablet", "phone"},
    "webcam": _COMPUTERS,
    "charger": _COMPUTERS | _PORTABLES,
    "drive": _COMPUTERS | {"console"},
    "desk phone": {"phone"},
    "controller": {"console"},
}
_BRANDS = (
    "acer|apple|asus|benq|bose|brother|canon|dell|epson|google|hp|huawei|jbl|lenovo|lg|logitech"
    "|microsoft|motorola|msi|netgear|nokia|panasonic|philips|razer|samsung|sony|toshiba|tp-link"
    "|xerox|xiaomi"
)
_MAKERS = {
    "acer": r"aspire",
    "apple": r"mac ?book|imac|mac mini|mac studio|ipad|iphone|air ?pods?",
    "asus": r"zenbook|vivobook",
    "dell": r"xps|latitude|inspiron|vostro|optiplex|ultrasharp",
    "hp": r"elitebook|probook|pavilion|spectre|elitedesk|(?:laser|desk|office)jet",
    "lenovo": r"think(?:pad|book|centre)|ideapad",
    "samsung": r"galaxy",
}
# What may follow a line in a model's name: "13", "X1", "Pro Max", but not "3 times".
_SUFFIX = (
    r"(?:(?:pro|air|max|mini|plus|ultra|lite|carbon|se|xr|xs|x|note|fold|flip|gen|series"
    r"|[a-z]{0,3}-?\d{1,5}[a-z]{0,3}\d?)\b"
    r"(?![%:]| ?(?:times|minutes?|mins?|hours?|days?|weeks?|months?|years?)\b))"
)
_MODEL = re.compile(
    rf"\b(?:(?:{_BRANDS}) )?(?:{'|'.join(_LINES.values())})(?: ?{_SUFFIX}){{0,4}}\b"
    rf"|\b(?:{_BRANDS}) (?=[a-z]{{0,3}}-?\d){_SUFFIX}",
    re.IGNORECASE,
)
_BRANDED = re.compile(
    rf"\b({_BRANDS})(?= (?:{'|'.join(_KINDS.values())}|one)\b)|\bit[’']?s an? ({_BRANDS})\b",
    re.IGNORECASE,
)
_SERIAL = re.compile(
    r"\b(?:serial|s/?n|imei|(?:asset|service) tag|asset|order)\b"
    r"(?: ?(?:number|num|no|id|ref|is|was)\b\.?){0,2}[ :#=]{0,4}"
    r"(?!TKT-)(?=[a-z-]{0,20}\d)([a-z0-9][a-z0-9-]{2,30}[a-z0-9])\b",
    re.IGNORECASE,
)
_NOT_AILING = re.compile(
    r"\b(?:but|though) (?:(?:i|they|it['’]?s?) )?(?:can|works?|fine|ok)(?: \w+){0,3} on my \w+"
    r"|(?<=[a-z] )any(?:one['’]?s)? \w+",
    re.IGNORECASE,
)
_WHERE_IT_IS_PUT = re.compile(
    r"\b((?:put|putting|stick|pop|leave|left) (?:it|them)) (?:in|into|through) (?:the|an?|my) \w+",
    re.IGNORECASE,
)


def _named(table: dict[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(rf"\b(?:{words})(?![a-z])")) for kind, words in table.items()]


_DEVICE_NAMES = _named(_KINDS) + _named(_LINES)
_ACCESSORY_NAMES = _named(_ACCESSORIES)
_PART_NAMES = _named(_PARTS)
_MAKERS_LINES = _named(_MAKERS)

# Several steps of a turn ask about the same message, and about the same articles' products.
_remembered = lru_cache(maxsize=256)


@_remembered
def product_in(text: str) -> str | None:
    """The kind of the first device that the text names."""
    lowered = text.lower()
    kinds = (_first(names, lowered) for names in (_DEVICE_NAMES, _ACCESSORY_NAMES, _PART_NAMES))
    return next(filter(None, kinds), None)


def ailing_product(text: str) -> str | None:
    """The same, leaving out one that is named only as where all is well, or as any one."""
    return product_in(_NOT_AILING.sub("", without_places(text)))


def without_places(text: str) -> str:
    """Nothing is said of the oven in "can I put it in the oven to dry?"."""
    return _WHERE_IT_IS_PUT.sub(r"\1", text)


def around_device(words: str) -> tuple[str, str, str] | None:
    """The kind of the first device in lower-case words, between what precedes and follows it."""
    kind = product_in(words)
    names = [name for each, name in _DEVICE_NAMES + _ACCESSORY_NAMES + _PART_NAMES if each == kind]
    spans = [hit.span() for name in names if (hit := name.search(words))]
    return (words[: min(spans)[0]], kind, words[min(spans)[1] :]) if kind else None


def products_in(text: str) -> set[str]:
    """The kinds of all the devices that the text names."""
    return set(_kinds_in(text.lower()))


@_remembered
def _kinds_in(lowered: str) -> tuple[str, ...]:
    return _all(_DEVICE_NAMES + _ACCESSORY_NAMES, lowered) or _all(_PART_NAMES, lowered)


def canonical_product(name: str) -> str:
    """One spelling a kind: "Mobile" and "iPhone" give "phone". An unknown name is kept."""
    return product_in(name) or " ".join(name.lower().split())


def is_known(kind: str) -> bool:
    """Whether a canonical kind is one of ours, and not a name that was kept as written."""
    return any(kind in table for table in (_KINDS, _ACCESSORIES, _PARTS))


def same_kind(one: str | None, other: str | None) -> bool:
    """Whether two canonical kinds may be one device. An unknown kind may be anything."""
    if one is None or other is None or one == other:
        return True
    return one in _MAY_BE.get(other, ()) or other in _MAY_BE.get(one, ())


@_remembered
def model_in(text: str) -> str | None:
    """A model as the writer spelt it ("Dell XPS 13"), or else a make ("Dell")."""
    if found := _MODEL.search(text):
        return found[0]
    found = _BRANDED.search(text)
    return (found[1] or found[2]) if found else None


def brands_in(text: str) -> set[str]:
    return set(re.findall(rf"\b(?:{_BRANDS})\b", text.lower()))


def in_full(model: str) -> str:
    """In lower case, with the maker that its line is often named without, and unabridged."""
    name = re.sub(r"\bps(?=\d\b)", "playstation ", model.lower())
    return f"{_first(_MAKERS_LINES, name) or ''} {name}".strip()


def serial_in(text: str) -> str | None:
    """A number that the text calls a serial number, an asset tag or an order number."""
    found = _SERIAL.search(text)
    return found[1].upper() if found else None


@_remembered
def without_devices(text: str, stand_in: str = " ") -> str:
    """The text in lower case, less the words that name a device or its make."""
    rest = _MODEL.sub(stand_in, text.lower())
    for _, name in _DEVICE_NAMES:
        rest = name.sub(stand_in, rest)
    return " ".join(re.sub(rf"\b(?:{_BRANDS}|computer|pc)\b", stand_in, rest).split())


def _first(names: list[tuple[str, re.Pattern[str]]], text: str) -> str | None:
    hits = [(hit.start(), -hit.end(), kind) for kind, name in names if (hit := name.search(text))]
    return min(hits)[2] if hits else None


def _all(names: list[tuple[str, re.Pattern[str]]], text: str) -> tuple[str, ...]:
    return tuple(kind for kind, name in names if name.search(text))
