"""Why there is no opinion."""

from bot.domain.opinion import Failure


class NoOpinion(Exception):
    def __init__(self, failure: Failure, detail: str = "") -> None:
        super().__init__(f"{failure}: {detail}" if detail else failure)
        self.failure = failure
        self.detail = detail
