"""German. An umlaut may also be typed as "ae", "oe" or "ue"."""

from graph.engines.local.foreign.lexicon import Lexicon, denied, words
from graph.language.phrases import gap, phrases

_CELL = r"(?:\w*akkus?|\w*batterien?|powerbank|knopfzelle)"
_THING = (
    rf"(?:{_CELL}|netzteil|\w*gerae?t|\w*kabel|\w*stecker|steckdose|laptop|notebook|rechner"
    r"|computer|pc|handy|tablet|gehae?use|plastik|drucker|monitor|fernseher)"
)
_SWOLLEN = r"(?:(?:auf)?geblae?ht\w*|blae?ht|\w*geschwollen\w*|aufgequollen\w*|(?:ge)?woe?lbt\w*)"
_DANGER = (
    rf"rauch\w*|qualm\w*|feuer|flammen?|funken|brand\w*|{_SWOLLEN}|verbrannt\w*|verschmort\w*"
    r"|geschmolzen|stromschlag"
)
_FILLER = r"nach|anzeichen|von|fue?r|sichtbar\w*|einen|ein|ist|so|wirklich"
_LAWYER = r"(?:rechts)?anwae?lt(?:in|e|en|s)?"

LEXICON = Lexicon(
    common=words("""
        der die das den dem mein meine meinem ein eine ich es ist sind nicht kein keine und mit fur
        aber sehr mehr noch immer sich sie funktioniert geht startet habe brauche kann hilfe bitte
        bildschirm drucker rechner tastatur passwort kaputt defekt wann wie wo nichts seit wieder
        akku netzteil bestellung
    """),
    thanks=words("danke dank dankeschon dankeschoen tschuss tschuess"),
    greetings=words("hallo guten moin servus gruss grusse"),
    padding=words("""
        vielen herzlichen besten lieben schon schoen sehr tag morgen abend zusammen alle fur fuer
        die ihre deine eure hilfe schnelle antwort ihnen dir euch super perfekt prima alles klar
        nochmal und viele schonen
    """),
    innocent=phrases(
        denied(r"kein\w*|nicht|nichts|ohne|weder|nie", _FILLER, _DANGER, "oder|noch"),
        r"(?:raucht|qualmt|brennt|funkt) (?:aber |auch |es |er |sie )?(?:nicht|nichts)",
        r"(?:herr|frau) rauch|kopf raucht|(?:es|nichts) brennt (?:mir|unter)",
        rf"(?:lampe|led|licht|lae?mpchen|leuchte) brennt|brennt{gap(2)}(?:cd|dvd)s?",
        rf"(?:cd|dvd)s?{gap(2)}(?:gebrannt|brennen)",
        rf"(?:bin|ist|als) {_LAWYER}|nicht verklagen(?!.{{0,40}}\baber\b)",
    ),
    safety=phrases(
        r"rauch(?:t|te|en|entwicklung|wolke)?|geraucht|(?:ge)?qualm\w*|brennt|brannte|flammen?",
        r"feuer (?:gefangen|fing)|(?:fing|fae?ngt) feuer|in brand|stichflamme|funken|gefunkt",
        rf"{_THING}{gap(5)}(?:gebrannt|zu brennen|funkt)",
        rf"(?:riecht|roch|geruch|stinkt){gap(4)}(?:verbrannt|verschmort|angebrannt|verkohlt)\w*",
        r"(?:brand|schmor)(?:geruch|spuren|fleck\w*|wunde|blase)",
        r"(?:verbrannt|verschmort)\w* geruch",
        rf"{_CELL}{gap(6)}(?:{_SWOLLEN}|verformt|ausgelaufen|lae?uft aus|dicker?)",
        rf"{_SWOLLEN}{gap(2)}{_CELL}",
        rf"{_THING}{gap(6)}(?:geschmolzen|schmilzt|explodiert|\w+schmort|verkohlt|{_SWOLLEN})",
        r"stromschlae?ge?|elektrische\w* schlag|schlag bekommen|gewischt bekommen",
        rf"(?:mich|finger|hand|bein|haut){gap(4)}verbrannt|{_CELL}{gap(5)}verschluckt",
    ),
    legal=phrases(
        rf"(?:mein|unser|eine[nm])\w* {_LAWYER}|{_LAWYER} (?:einschalten|eingeschaltet)|zum anwalt",
        r"(?:rechtliche|juristische|gerichtliche)\w* (?:schritte|mittel|konsequenzen)\w*",
        r"verklag\w+|vor gericht|klage (?:\w+ )?(?:ein|einreichen|erheben)|rechtsweg|abmahnung",
        r"(?:rechtlich|gerichtlich|juristisch) (?:\w+ ){0,2}vor(?:gehen)?",
        r"strafanzeige|anzeige (?:\w+ ){0,3}erstatten|erstatte (?:\w+ )?anzeige",
        r"verbraucher(?:zentrale|schutz)|sie wegen \w+ an(?:zeigen)?|werde sie anzeigen",
    ),
)
