"""The one policy on failed calls. The server stores its waits as jobs; the Action and `export` sleep."""

import random
from collections.abc import Callable

from tenacity import Retrying, retry_if_exception

from bot.github.errors import ForgeError, RateLimited, Transient, Unconfirmed

FEW_TRIES = 8  # about 20 seconds
LANDING_SECONDS = 6
LONGEST_BACKOFF = 300
LONGEST_LIMIT = 3660  # GitHub's budgets are hourly, so a longer wait is a wrong header or clock


def may_be_lag(error: BaseException) -> bool:
    """A new issue is 404, and a new token 401, until it has reached all of GitHub's servers."""
    return isinstance(error, ForgeError) and error.status in (401, 404)


def wait_after(error: BaseException, earlier: int) -> float:
    """Seconds until the next try. `earlier` counts the failures of this kind before it."""
    if isinstance(error, RateLimited):
        return min(error.wait * (1 << min(earlier, 12) if error.is_secondary else 1), LONGEST_LIMIT)
    # It grows gently: a look at an issue makes several calls, so a flaky API fails it many times in a row.
    backoff = min(1.3**earlier, LONGEST_BACKOFF) * random.uniform(1, 1.2)
    return max(backoff, LANDING_SECONDS) if isinstance(error, Unconfirmed) else backoff


def retrying(
    wait: Callable[[float, ForgeError], None], *, longest: float = LONGEST_LIMIT, lag: bool = False
) -> Retrying:
    """For one piece of work. `wait` says why and sleeps, `longest` at most. `lag` is for what is new."""
    failures: list[ForgeError] = []

    def may_pass(error: BaseException) -> bool:
        if not isinstance(error, ForgeError):
            return False
        failures.append(error)
        return isinstance(error, Transient | RateLimited) or (lag and may_be_lag(error))

    def earlier() -> int:
        """Rate limits are counted apart from other failures."""
        are_limits = [isinstance(it, RateLimited) for it in failures]
        return are_limits.count(are_limits[-1]) - 1

    return Retrying(
        retry=retry_if_exception(may_pass),
        wait=lambda _: wait_after(failures[-1], earlier()),
        stop=lambda state: earlier() + 1 >= FEW_TRIES or state.upcoming_sleep > longest,
        sleep=lambda seconds: wait(seconds, failures[-1]),
        reraise=True,
    )
