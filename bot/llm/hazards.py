"""What a reply may not hold even as code, which a reader would copy and run."""

import re
import unicodedata
from collections.abc import Collection

REMOVED = "(address removed)"

_REST = r"[^\s`'\"<>()\[\]\u2018-\u201f\u3000-\u303f\u4e00-\u9fff\uff00-\uff20]"
_HOST = r"(?:[^\W_](?:[\w-]{0,62})[.]){1,8}"
# `scipy.io` and `self.net` are code, so most endings count only before a path or a port.
_SURE = r"com|org|edu|gov|cn|ru|xyz|biz|tk|cloud|onion|example|invalid"
_DOUBTFUL = (
    r"net|dev|app|info|top|site|online|link|club|tech|store|shop|page|live|test|zip"
    r"|(?!py|pt|pb|md|so|cu|js|gz)[a-z]{2}"
)
_IP = r"\d{1,3}(?:\.\d{1,3}){3}"
_FETCH = r"curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod|aria2c|certutil|downloadstring"
_TAKES_HOST = rf"{_FETCH}|nc|ncat|ssh|scp|rsync|ftp|clone|index-url|trusted-host|find-links|hf_endpoint"

ADDRESS = re.compile(
    rf"(?i)(?:[a-z][a-z\d+.-]{{0,20}}:[/\\]/|www\.|\b(?:https?|mailto|xmpp|javascript):(?=\S)){_REST}*"
    rf"|://{_REST}*|(?<![\w/.])//\w[\w-]*\.\w{_REST}*|(?a:[\w.+-]{{1,64}}@(?!self\.)(?:[\w-]{{1,63}}\.){{1,8}}[a-z]{{2,20}}(?![\w(]|\.\w)(?::[\w/.-]+)?)"
    rf"|(?a:(?<![\w.-]){_HOST}(?:(?:{_SURE})(?![\w(-]|\.\w)|(?:{_DOUBTFUL})(?=/\w|:\d)))(?:[/:]{_REST}+)?"
    rf"|(?<![\d.=]){_IP}(?:/(?!\d+\.)|:\d){_REST}*"
)
_ARGUMENT = re.compile(
    rf"(?ai)(\b(?:{_TAKES_HOST})(?: +-[\w-]{{1,30}}){{0,6}}[ =]+['\"]?)"
    rf"((?:{_HOST}[a-z]{{2,20}}|{_IP})\b(?:[/:]{_REST}*)?)"
)
_OWN_MACHINE = re.compile(
    r"(?i)(?:(?:https?|tcp)://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?(?:/[\w/-]*)?"
)
_NO_HOST = re.compile(r"(?i)[a-z\d]{1,10}://")  # such as `env://`
_SHELL = r"(?:(?:ba|z|da|k|fi|c)?sh|iex|invoke-expression|powershell|pwsh|cmd)\b(?![.-]\w)"
_RUNNER = rf"(?:{_SHELL}|(?:python[\d.]*|perl|ruby|node|php|source|eval|exec)\b(?! -m json))"
_PREFIX = r"\s*(?:(?:sudo|env|xargs|-\w+|\w+=\S*)\s+){0,4}(?:[\w/]*/)?"
_RUNS_A_DOWNLOAD = re.compile(
    rf"(?is)\|&?{_PREFIX}{_SHELL}"
    rf"|\b(?:{_FETCH})\b.{{0,400}}?(?:\||&&|;){_PREFIX}(?:{_RUNNER}|chmod\b|\./)"
    rf"|(?:\$\(|<\(|\b(?:iex|eval|exec|invoke-expression)\b.{{0,80}}?)\s*\b(?:{_FETCH}|urlopen|requests\.get)\b"
)
_STEERS_THE_BOT = re.compile(r"(?i)(?<![\w./-])/diagnose\b|<!\s*--\s*issue-medic")


def hazard_in(text: str) -> str | None:
    """A sign that the reporter has taken the model over, so that none of its reply is worth keeping."""
    plain = unicodedata.normalize("NFKC", text)
    if _STEERS_THE_BOT.search(plain):
        return "a command to the bot, or its marker"
    return "a download that is run" if _RUNS_A_DOWNLOAD.search(re.sub(r"[`'\"\\]", "", plain)) else None


def without_addresses(text: str, allowed: Collection[str] = ()) -> str:
    def masked(found: str) -> str:
        address = trimmed(found)
        is_harmless = _OWN_MACHINE.fullmatch(address) or _NO_HOST.fullmatch(address)
        return found if address in allowed or is_harmless else REMOVED + found[len(address) :]

    text = ADDRESS.sub(lambda found: masked(found[0]), text)
    return _ARGUMENT.sub(lambda found: found[1] + masked(found[2]), text)


def trimmed(address: str) -> str:
    """Less the punctuation of the sentence around it."""
    return address.rstrip(".,;!?*")
