"""Ways in which a call can go wrong."""

import random
import re
from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Fault:
    status: int | Literal["reset"] = 502
    on: str = ""  # a pattern, searched for in "POST /repos/acme/trainer/issues/1/comments"
    after: bool = False  # the call takes effect, and only its reply is lost
    late: float = 0.0  # it takes effect this many seconds after its reply
    times: float = 1  # math.inf for a fault that stays
    chance: float = 1.0
    delay: float = 0.0  # seconds before the reply
    message: str = "Server Error"
    headers: dict[str, str] = field(default_factory=dict)

    def strikes(self, call: str, dice: random.Random) -> bool:
        if self.times > 0 and re.search(self.on, call) and dice.random() < self.chance:
            self.times -= 1
            return True
        return False
