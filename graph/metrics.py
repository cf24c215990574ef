"""The counters of the judgement layer. Their labels are fixed words, never customer data."""

from prometheus_client import Counter

MODEL_CALLS = Counter(
    "tellonce_model_calls_total", "Calls to the language model.", ["schema", "outcome"]
)
MODEL_TOKENS = Counter(
    "tellonce_model_tokens_total", "Tokens that the language model reported.", ["direction"]
)
DRAFTS = Counter("tellonce_model_drafts_total", "Drafts, by what the check found.", ["outcome"])
FALLBACKS = Counter(
    "tellonce_fallbacks_total", "Times that a turn went on without an outside part.", ["part"]
)
