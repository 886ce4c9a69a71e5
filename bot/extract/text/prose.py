"""The reporter's own sentences, and their language."""

from bot.domain.evidence import Language
from bot.extract.patterns import HAN, regex
from bot.extract.text import template
from bot.extract.text.lines import ADDRESS, HAN_RUN, PERSONAL, Kind, Text

LINK = regex(r"\[([^\[\]\n]{0,200}+)\]\([^()\s]{1,1000}+\)")
# Chinese in an English sentence is often a path or the input of a model.
QUOTED = regex(r"“[^“”\n]{1,200}+”|`[^`\n]{1,300}+`|\"[^\"\n]{1,200}+\"|[/\\][^\s/\\]{1,80}+(?=[/\\])")
# So is Chinese that an English sentence runs on after. A word of thanks says little.
INSERTED = regex(
    rf"(?<=[a-z] )[{HAN}]{{1,20}}+(?= (?:but|and|in|is|as|to|instead|into|[a-z]{{2,12}}ly)\b|\.(?: |$))|谢谢"
)
KANA = regex("[\u3041-\u30fa]")  # Japanese shares the characters
FUNCTION_WORD = regex(r" (?:the|a|I|it|is|to|of|in|and|with|that|this|when|but|my|for|on)(?= )")


def prose_of(texts: list[Text]) -> str:
    lines = [line for text in texts for line in text.of_kind(Kind.PROSE)]
    prose = "\n".join(_without_label(line).strip("#> \t") for line in lines).replace("**", "")
    return ADDRESS.sub("", LINK.sub(r"\1", prose)) if "://" in prose else prose


def _without_label(line: str) -> str:
    field = template.FIELD.match(line) if line.lstrip()[0] in "-*【123456789" else None
    return line[field.end() :] if field else line


def language_of(title: str, prose: str) -> Language:
    """Chinese writers use English terms freely, and quote errors, so a little Chinese decides."""
    own = f"{title}\n{prose}"
    if own.isascii():
        return "en"
    own = INSERTED.sub(" ", QUOTED.sub(" ", own))
    if len(KANA.findall(own)) * 5 > len(own):
        return "en"
    if HAN_RUN.search(own.partition("\n")[0]):
        return "zh"
    han, english = sum(map(len, HAN_RUN.findall(own))), len(FUNCTION_WORD.findall(own))
    weight = 1.5 if any(line.isascii() and PERSONAL.search(line) for line in own.split("\n")) else 0.3
    return "zh" if han > weight * english else "en"
