"""The one error that is shown to an operator as it stands."""


class UserError(Exception):
    """Something the operator can put right. Its text is one line: the cause, then the remedy."""
