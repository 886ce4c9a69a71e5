"""Undo what terminals, browsers and Markdown did to pasted text."""

import html

from bot.extract.patterns import regex

MAX_LINE = 1000  # longer lines are cut into pieces, so that work on one line is bounded
MIN_CONSOLE = 60  # columns
JOINED_LINE = 160  # a shorter line is not searched for lost line breaks

# Colour codes: whole, or with the escape character lost or spelled out.
ANSI = regex(
    r"\x1b\[[0-9;?]{0,20}[A-Za-z]"
    r"|(?:\\033|\\x1b|\\u001b|\\e|\^\[|[e?\ufffd\u2190\u241b])?\[\d\d?(?:;\d{1,3}){0,5}m"
)
ANSI_CUE = regex(r"\[\d[\d;]{0,20}m")
ENTITY = regex(r"&(?:lt|gt|amp|quot|apos|nbsp|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
INVISIBLE = regex(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]")
IMAGE = regex(r"!\[[^\[\]\n]{0,200}+\]\([^()\s]{1,1000}+(?: \"[^\"\n]{0,100}\")?\)|<img\b[^<>]{0,1500}+>")
IMAGE_ADDRESS = regex(
    r"://(?:(?:private-)?user-images\.githubusercontent\.com|github\.com/user-attachments/assets)/"
)
TAG = regex(r"</?(?:details|summary|em|b|strong|p|pre|code|div|span|font|sub|h\d)(?: [^<>\n]{0,200}+)?>")
BREAK = regex(r"<br ?/?>")

# Where a line began, in a log whose line breaks were lost.
JOINT = regex(
    r" (?=File \"[^\"]{1,300}+\", line \d"
    r"|Traceback \(most recent"
    r"|During handling of the above"
    r"|Error Message Summary:"
    r"|[IWEF]\d{4} \d\d:\d\d:\d\d\.)"
)
WHOLE_FRAME = regex(r'", line \d+(?:, in \S|\s*$)')
EXCEPTION_JOINT = regex(r" (?<!: )(?=[A-Za-z][\w.]{0,80}(?:Error|Exception|EnforceNotMet): )")


def clean(text: str) -> str:
    """Text that can be encoded, with one kind of line break and nothing invisible."""
    text = text.encode(errors="replace").decode()
    if "\x1b" in text or ANSI_CUE.search(text):
        text = ANSI.sub("", text)
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").replace("\u3000", " ")
    return INVISIBLE.sub("", text)


def links_image(text: str) -> bool:
    return bool((("![" in text or "<img" in text) and IMAGE.search(text)) or IMAGE_ADDRESS.search(text))


def without_comments(text: str) -> str:
    """Templates keep their instructions in HTML comments. One that is never closed hides nothing."""
    first, *rest = text.split("<!--")
    return first + "".join(part.split("-->", 1)[-1] for part in rest)


def without_markup(text: str) -> str:
    if "![" in text or "<img" in text:
        text = IMAGE.sub("", text)
    return BREAK.sub("\n", TAG.sub("", text))


def unjoin(line: str) -> list[str]:
    """The lines that a long line was made of, none longer than MAX_LINE."""
    parts = JOINT.split(line)
    if len(parts) > 1 or len(line) > MAX_LINE or '", line ' in line:
        parts = [piece for part in parts for piece in _split_off_exception(part)]
    return [piece for part in parts for piece in _cut(part)]


def _split_off_exception(part: str) -> list[str]:
    if len(part) > MAX_LINE or part.lstrip().startswith(("File ", "Traceback")):
        return EXCEPTION_JOINT.split(part)
    return [part]


def _cut(line: str) -> list[str]:
    """The last piece is full, so that an error at the very end stays whole."""
    if len(line) <= MAX_LINE:
        return [line]
    tail = max(MAX_LINE, len(line) - MAX_LINE)
    return [line[start : min(start + MAX_LINE, tail)] for start in range(0, tail, MAX_LINE)] + [line[tail:]]


def _unwrapped(lines: list[str]) -> list[str]:
    """Undo a console's wrapping. Its width shows in a frame that it cut short, and no line is wider."""
    cut = (len(line) for line in lines if line.startswith('  File "') and not WHOLE_FRAME.search(line))
    width = next(cut, 0)
    if width < MIN_CONSOLE or any(len(line) > width for line in lines if line.startswith("  File ")):
        return lines
    joined: list[list[str]] = []
    for line in lines:
        if joined and len(joined[-1][-1]) == width and not line.startswith("  "):
            joined[-1].append(line)
        else:
            joined.append([line])
    return ["".join(parts) for parts in joined]


def split_lines(text: str) -> list[str]:
    lines: list[str] = []
    written = text.split("\n")
    for line in _unwrapped(written) if '  File "' in text else written:
        if len(line) > JOINED_LINE:
            lines += unjoin(line.rstrip())
        elif line := line.rstrip():
            lines.append(line)
    return [line for line in lines if line.strip()]
