"""The languages whose hazards, threats and courtesies are known, by their ISO 639-1 codes."""

from graph.engines.local.foreign import french, german, portuguese, spanish

LEXICONS = {
    "es": spanish.LEXICON,
    "de": german.LEXICON,
    "fr": french.LEXICON,
    "pt": portuguese.LEXICON,
}
