"""The intent classifier's labels, and the intent that each stands for."""

from graph.engines.reading import Intent

COMPLAINTS: dict[str, Intent] = {
    "problem": "problem",
    "vague": "problem",
    "person": "problem",
    "request": "request",
    "question": "question",
    "not_fixed": "not_fixed",
    "same_here": "same_here",
}
FOLLOW_UPS: dict[str, Intent] = {
    "status": "status",
    "fixed": "fixed",
    "other_problem": "other_problem",
    "history": "history",
    "cancel": "cancel",
    "last_time": "last_time",
    "erasure": "erasure",
}
QUIET: dict[str, Intent] = {"chatter": "chatter", "fragment": "fragment", "detail": "fragment"}
INTENTS = COMPLAINTS | FOLLOW_UPS | QUIET
STATED = ("problem", "request", "question")
REPORTS = (*STATED, "vague")
# Labels narrow enough to be believed when they come first.
SET_PHRASES = ("detail", "person", "not_fixed", "same_here", *FOLLOW_UPS)
# Those of them that close, split or escalate a case, and so must come first by more than chance.
FAR_REACHING = ("cancel", "other_problem", "fixed", "not_fixed", "erasure")
