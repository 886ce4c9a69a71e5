"""What a failed call means for its caller. Each message is one line, and holds no credentials."""


class ForgeError(Exception):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Gone(ForgeError):
    """Nothing is left to do: the issue is locked, deleted or transferred, or its repository archived."""


class RateLimited(ForgeError):
    """Try again after `wait` seconds. A secondary limit is one on haste, not on the hour's calls."""

    def __init__(self, wait: float, *, is_secondary: bool = True) -> None:
        super().__init__(f"the API's rate limit is reached for another {wait:.0f} s")
        self.wait = wait
        self.is_secondary = is_secondary


class Transient(ForgeError):
    """Try again soon, from the start: a write may have taken effect although its reply was lost."""


class Unconfirmed(Transient):
    """A comment was sent and not confirmed. It may yet land, and one more would double it."""


class Refused(ForgeError):
    """Trying again will not help until someone changes something."""
