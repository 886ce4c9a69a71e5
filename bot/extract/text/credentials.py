"""Mask the credentials that have a known form or name, and tell whether one of them looks live."""

import re

from bot.extract.patterns import regex
from bot.patterns import PatternSet

MASK = "[REDACTED]"

# Each pattern captures `secret`. This one has the tokens whose issuer gives them a known form.
ISSUED_TOKEN = regex(
    r"(?<![A-Za-z0-9])(?P<secret>"
    r"gh[pousr]_[A-Za-z0-9]{20,}+|github_pat_\w{20,}+|glpat-[\w-]{20,}+"
    r"|hf_[A-Za-z0-9]{30,}+|api_org_[A-Za-z0-9]{30,}+|gsk_[A-Za-z0-9]{30,}+|npm_[A-Za-z0-9]{30,}+"
    r"|(?<![-_/.])sk-(?:(?:proj|ant|svcacct|or|live|test)-[\w-]{20,}+|[A-Za-z0-9]{20,}+)"
    r"|[sr]k_(?:live|test)_[A-Za-z0-9]{16,}+|pypi-AgE[\w-]{30,}+|nvapi-[\w-]{30,}+"
    r"|(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,}+|wandb_v1_\w{30,}+|AIza[\w-]{30,}+|ya29\.[\w-]{30,}+"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{12,24}\b|AKID[A-Za-z0-9]{32}\b|bce-v3/ALTAK[\w/-]{20,}+"
    r"|(?<=hooks\.slack\.com/services/)[\w/]{20,}+"
    r"|(?<![-_])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}+)"
)
# A key whose end was not pasted ends with its last line of Base64.
PRIVATE_KEY = regex(
    r"(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[\s>]|\\[nr])*+(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n]{1,80}+"
    r"|[A-Za-z0-9+/=]{16,}+(?!:)|[A-Za-z0-9+/=.]{1,15}+(?=(?:\s|\\[nr]){0,9}-----END)))*+"
    r"(?:(?:[\s>]|\\[nr])*+-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?)"
)
URL_PASSWORD = regex(
    r"://[^\s/:\"']{0,100}+:(?P<secret>[^\s/]{1,200}|(?!\d{1,5}/)[^\s@\"']{1,100}+)@(?=[\w\[])"
)
URL_TOKEN = regex(r"://(?P<secret>[\w-]{20,200}+)@")
URL_SIGNATURE = regex(
    r"(?i)[?&](?:[a-z-]{0,10}signature|x-amz-credential|sig|jwt|authorization)=(?P<secret>[^\s&\"')]{8,}+)"
)
AUTHORIZATION = regex(
    r"(?i)(?:authorization[\"']?\]? ?[:=] ?[\"']?(?:(?:bearer|basic|token) |(?=[\w-]{20}))"
    r"|\bbearer (?=[\w.~+/=-]{20})|\bcookie: ?[\w-]{1,40}=(?=[\w.-]{20}))"
    r" {0,3}(?P<secret>[\w.~+/=-]{6,}+)"
)
NAMES = (
    r"password|passwd|passphrase|secret|token|api[_ -]?key|密码|密钥|令牌"
    r"|(?:access|secret|private|account|app|auth|license)[_-]?key(?:[_-]?id)?|(?<![a-z$])(?:pwd|[as]k)"
    r"|(?-i:(?<=[A-Z]_)PASS|(?<=[A-Z]_)KEY)|(?<=[?&])key"
)
NAME_START = "(?=[aklpst密令][aceikopruw码钥牌])"  # of any of them: it spares trying each at every place
VALUE = (
    r"(?P<quote>[\"'])?(?P<secret>(?(quote)[^\n\"']{1,4000}+"
    r"|[^\s\"'`,;&<>()\[\]{}\u3000-\u9fff\uff00-\uffef]++))"
)
ANNOTATION = r": ?(?:Optional\[|Final\[)?(?:str|bytes|string)\]?(?: \| None)?(?= ?=)"
NAMED_VALUE = regex(
    rf"(?i){NAME_START}(?P<name>{NAMES})(?:\\?[\"']\]?|\*\*|{ANNOTATION})? {{0,3}}"
    rf"(?::=|=>|[:=：]|是|为| is ) {{0,3}}\\?{VALUE}"
)
OPTION_VALUE = regex(rf"(?i)(?<!\S)--(?!-)[a-z_-]{{0,20}}?(?P<name>{NAMES}) {{1,3}}(?!-){VALUE}")
LOGIN_OPTION = regex(
    r"(?:\b(?:docker login|sshpass|mysql)\b[^\n]{0,80}? -p ?"
    r"|\bcurl\b[^\n]{0,200}? (?:-u|--user) [\"']?[\w.@-]{1,60}:"
    r"|\bwandb login (?:--relogin )?|\bwandb\.login\((?:key ?= ?)?[\"'])(?!-)(?P<secret>[^\s\"'`]{4,}+)"
)

# A pattern runs only on text that holds its cue.
CUED = (
    (r"PRIVATE KEY", PRIVATE_KEY),
    (
        r"gh[pousr]_|github_pat_|glpat-|hf_[A-Za-z0-9]*[A-Z0-9x]|hf_[a-z]{20}|api_org_|gsk_|npm_|\bsk-"
        r"|k_live_|k_test_|pypi-AgE"
        r"|nvapi-|xox.-|xapp-|wandb_v1_|AIza|ya29\.|AKIA|ASIA|LTAI|AKID|ALTAK|hooks\.slack|eyJ",
        ISSUED_TOKEN,
    ),
    (r"://[^\s/]*:\S*@", URL_PASSWORD),
    (r"://[\w-]+@", URL_TOKEN),
    (r"(?i)(?:signature|credential|sig|jwt|authorization)=", URL_SIGNATURE),
    (r"(?i)authorization|bearer |cookie:", AUTHORIZATION),
    (
        r"(?i)(?:passw(?:or)?d|_pass|passphrase|secret|token|key|key.?id|pwd|(?:\b|_)[as]k|密码|密钥"
        r"|令牌)[\\\"'\]* ]*(?:[:=：是为]|is )",
        NAMED_VALUE,
    ),
    (r"(?i)--[a-z_-]*(?:passw(?:or)?d|passphrase|secret|token|key|key.?id|pwd|[as]k) ", OPTION_VALUE),
    (r"docker login|sshpass|mysql |curl .* (?:-u|--user) |wandb.login", LOGIN_OPTION),
)
CUES = PatternSet(cue for cue, _ in CUED)

PLACEHOLDER = regex(
    r"(?i)xxx|\*\*\*|\.\.\.|…|your|example|placeholder|redacted|changeme|dummy|[你您]的"
    r"|^<.*>$|^\$\{?[a-z_]+\}?$|^\$[({]|^\{.*\}$|^%\w+%?$"
    r"|^(?:none|null|nil|true|false|empty|str|string|optional|required|password|passwd|secret|token)\W?$"
    r"|^(?:my|the|some|test|new|sample)[_-]?(?:secret)?[_-]?(?:pass(?:w(?:or)?d)?|secret|token|(?:api_?)?key)$"
)
# A variable, a call or a file's path: code that holds no secret itself.
REFERENCE = regex(
    r"[A-Za-z_]+(?:\.[A-Za-z_]\w*)+|[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z]+)+|(?:~|\.{0,2})/[\w.-]+/[\w./-]*"
)
PATH = regex(r"[/.]$|/[\w.-]+/|[A-Za-z]:[/\\]")
PASSWORD_NAME = regex(r"(?i)pass|pwd|密码")
MODEL_TOKEN = regex(
    r"(?i)(?:eos|bos|pad|unk|sep|cls|mask|start|end|stop|next|last|special|image|per|unexpected)[_ ]$"
)


def _looks_random(value: str, length: int) -> bool:
    mixed = any(c.isdigit() for c in value) or not (value.islower() or value.isupper() or value.istitle())
    return len(value) >= length and len(set(value)) >= min(length, 12) - 2 and mixed and " " not in value


def _judge_named(match: re.Match[str]) -> bool | None:
    """Whether a value that is only named like a secret looks live; None if it is no secret at all."""
    value, name = match["secret"], match["name"].lower()
    is_call = match.string.startswith(("(", "["), match.end())
    if not match["quote"] and (is_call or REFERENCE.fullmatch(value)):
        # Words joined by underscores are a variable or a passphrase; hiding a variable costs little.
        is_words = not is_call and value.replace("_", "").isalpha() and value.islower()
        return False if is_words and PASSWORD_NAME.match(name) else None
    if PASSWORD_NAME.match(name):
        in_sentence = (
            not match["quote"] and value.rstrip(".:!?").isalpha() and match[0][-len(value) - 1] == " "
        )
        if in_sentence and (" is " in match[0] or len(value) < 8):
            return None
        return None if PATH.match(value) else len(set(value)) >= 6 and not value.isdigit()
    if name == "token" and MODEL_TOKEN.search(match.string[max(0, match.start() - 12) : match.start()]):
        return None
    if not value.isascii() or " " in value or value.replace(".", "").isdigit() or len(value) < 8:
        return None
    if name == "key" and not _looks_random(value, 20):  # most keys are a mapping's
        return None
    if name in ("token", "ak", "sk") and value.isalpha() and len(value) < 16:
        return None
    return _looks_random(value, 16)


def _judge(form: re.Pattern[str], match: re.Match[str]) -> bool | None:
    value = match["secret"]
    if form is PRIVATE_KEY:
        return len(value) > 90
    if form is ISSUED_TOKEN:
        return len(set(value)) > 8 and not re.search(r"(?i)xxxx|example|your", value)
    if PLACEHOLDER.search(value):  # a long one may be a real value, with a part written over
        return False if _looks_random(value, 32) else None
    if "name" in form.groupindex:
        return _judge_named(match)
    if form is URL_SIGNATURE:  # good for one file and a short time: nothing to revoke
        return False
    return _looks_random(value, 12) if form in (AUTHORIZATION, URL_TOKEN) else len(value) >= 6


def mask_credentials(text: str) -> tuple[str, bool]:
    """The text with its secrets masked, and whether one looked live. Doubtful ones are only masked."""
    live = False

    def mask(match: re.Match[str]) -> str:
        nonlocal live
        verdict = _judge(form, match)
        if verdict is None:
            return match[0]
        live = live or verdict
        start, end = match.span("secret")
        return match.string[match.start() : start] + MASK + match.string[end : match.end()]

    for index in sorted(CUES.matching(text)):
        form = CUED[index][1]
        text = form.sub(mask, text)
    return text, live
