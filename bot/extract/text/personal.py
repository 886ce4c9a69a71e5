"""Mask e-mail addresses, phone numbers and the user's name in a home folder."""

import re

from bot.extract.patterns import regex
from bot.extract.text.credentials import MASK
from bot.patterns import PatternSet

# The ending tells an address from `x@self.weight`, `fc_0@GRAD.tmp` and `logo@2x.png`.
EMAIL = regex(
    r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}+(?:@|%40)(?:[A-Za-z0-9-]{1,63}+\.){1,6}"
    r"(?i:com|org|net|edu|gov|mil|int|info|biz|name|dev|app|xyz|top|vip|tech|cloud|email|online|site|pro|team"
    r"|(?!py|so|js|sh|md|cu|pb|gz|mm)[a-z]{2})(?![\w(-]|\.\w|:[~/])"
)

NUMBER_START, NUMBER_END = r"(?<![\w.+/\\=-])", r"(?![\w/\\-]|\.\w)"
WRITTEN_AS_PHONE = regex(
    r"(?=[+(\d])"
    + NUMBER_START
    + r"(?:\+[1-9]\d{0,2}[ -]?(?:\(\d{1,4}\)[ -]?)?\d{1,4}(?:[ -]?\d\d){1,2}\d?(?:[ -]?\d){4,6}"
    r"|\([2-9]\d\d\) ?[2-9]\d\d[ .-]\d{4}|[2-9]\d\d([.-])[2-9]\d\d\1\d{4}"
    r"|1[3-9]\d([ -])\d{4}\2\d{4}|0\d{2,3}-[2-9]\d{6,7})" + NUMBER_END
)
CALLED_A_PHONE = regex(
    r"(?i)(?=[cmpqtvw电手微联])"  # a cue's first letter, which is quicker to rule out
    r"(?P<cue>(?:(?<![a-z])(?:(?:tele|cell)?phone|tel|mobile|whatsapp|wechat|[vw]x|qq|call me(?: at)?)"
    r"(?:[ _]?(?:number|no\.?))?|电话|手机|微信|联系(?:方式|我)?)"
    r"(?:号码?|同号)?(?: is|是|为)?[ :：=\"')）]{0,5}+)"
    r"(?!20\d{6}-)\+?\(?\d(?:[ ()-]{0,2}\d){6,14}" + NUMBER_END
)
# A Chinese mobile number, or some 15 GB in bytes.
ELEVEN_DIGITS = regex(r"https?://[!-~]++|(?<![\w.+\\=-])(?P<number>1[3-9]\d{9})(?![\w\\-]|\.\w)")
QUANTITY = regex(
    r"(?i)byte|size|mem|alloc|shape|elem|total|free|limit|param|flop|used|[\d,] \d|\d ?B\b|字节|存"
)

NAME = r"[^\x00- !\"#%&'()*+,/:;<=>?\[\\\]^`{|}，。：；（）“”‘’、？！…]{1,64}+"
HOME = regex(
    r"(?=[h/\\]|.:)"  # quicker to rule out than each of these
    r"(?:https?://[!-~]++"  # passed over: /home/ in an address is a page
    r"|(?P<folder>/(?:home\d?|Users)/|(?:(?i:\b[a-z]:|/mnt/[a-z]))[/\\]{1,4}"
    r"(?:(?i:users)|用户|Documents and Settings)[/\\]{1,4}|\\home\\{1,2})"
    rf"(?P<name>{NAME}(?: {NAME}){{1,2}}(?=[/\\]{{1,4}}(?:AppData|Desktop|Documents|Downloads|OneDrive|\.\w"
    rf"|(?i:ana|mini)conda)|\\)|{NAME}))"
)
# Accounts that an image or a service makes. They name nobody, and tell rules where the code runs.
NOBODYS = regex(
    r"(?i)user|user name|用户|me|\.+|\$\w+|root|admin(?:istrator)?|public|default|shared|ubuntu|ec2-user"
    r"|pi|work|aistudio|jovyan|runner(?:admin)?|conda|linuxbrew|vscode|sagemaker-user|ma-user|nvidia|jetson|paddle"
)

CUES = PatternSet(
    [
        r"(?:@|%40)[\w.-]+\.[A-Za-z]",
        r"\+\d[\d ()-]{8}|\d\d\d\)? ?[ .-]\d{4}",
        r"(?i)(?:phone|tel|mobile|whatsapp|wechat|vx|wx|qq|call me|电话|手机|微信|联系).*\d\d",
        r"\b1[3-9]\d{9}\b",
        r"(?i)[/\\](?:home\d?|users|用户|Documents and Settings)[/\\]",
    ]
)


def _unless_a_quantity(match: re.Match[str]) -> str:
    if not match["number"]:
        return match[0]
    around = match.string[max(0, match.start() - 40) : match.end() + 10]
    number = int(match[0])
    return match[0] if number % 256 == 0 or number % 10**5 == 0 or QUANTITY.search(around) else MASK


def _nameless(match: re.Match[str]) -> str:
    """A space or a Chinese character in a path breaks some programs, so the stand-in keeps that much."""
    name = match["name"]
    if not name or NOBODYS.fullmatch(name):
        return match[0]
    return match["folder"] + ("用户" if not name.isascii() else "USER NAME" if " " in name else "USER")


def _without_addresses(text: str) -> str:
    return "\n".join(EMAIL.sub(MASK, it) if "@" in it or "%40" in it else it for it in text.split("\n"))


def mask_personal(text: str) -> str:
    steps = (
        _without_addresses,
        lambda it: WRITTEN_AS_PHONE.sub(MASK, it),
        lambda it: CALLED_A_PHONE.sub(rf"\g<cue>{MASK}", it),
        lambda it: ELEVEN_DIGITS.sub(_unless_a_quantity, it),
        lambda it: HOME.sub(_nameless, it),
    )
    for index in sorted(CUES.matching(text)):
        text = steps[index](text)
    return text
