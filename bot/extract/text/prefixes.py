"""What loggers, launchers and Markdown put in front of a line."""

from bot.extract.patterns import regex

LEVEL = r"(?:DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL)"
CLOCK = r"\d\d?:\d\d:\d\d(?:[.,:]\d{1,9})?Z?"
DATE = r"\d{2,4}[-/]\d\d?(?:[-/]\d{2,4})?"
PREFIX = regex(
    r"(?:[\s>|│`*]++"
    r"|\[\d+,\d+\]<std(?:err|out)>:"  # MPI
    r"|\[(?:rank|default)\d+\]:"  # torchrun
    r"|\([\w.]{1,40}(?: rank=\d+| TP\d+)? pid=\d+[^()]{0,40}\)"  # Ray and vLLM workers
    r"|[\w-]{1,40} {1,20}\| (?=\S)"  # docker compose
    r"|\[[=>.]{10,100}\]"  # a progress bar
    r"|#\d+ \d+\.\d+ "  # docker build
    rf"|\.*+[IWEF]\d{{4}} {CLOCK} +(?:\d+ )?(?=[\w./-]{{1,80}}:\d+\])"  # glog: its source file stays
    rf"|\[[^\[\]]{{0,30}}?{CLOCK}[^\[\]]{{0,100}}\]:?(?: -(?= ))?"
    rf"|(?:\w{{3}} \w{{3}} +\d+ )?(?:{DATE}[ T_-])?{CLOCK}(?: \d{{4}}\b(?!-))?"
    rf"(?::? [IWEF](?= )|:| ?-(?= |{LEVEL}))?"
    r"|\d+-\d+/\S+ (?=[A-Z]/)"  # logcat
    rf"|\[[ *]*+{LEVEL}[ *]*+(?::[^\[\]]{{1,60}})?\](?: -(?= )|:)?"
    rf"|LAUNCH {LEVEL}|(?:INFO|DEBUG) (?!-)"
    rf"|{LEVEL}(?: -(?= )| +(?=[\d\[])(?!\d{{1,3}}: )|:[\w.]{{1,60}}:(?=\S))"
    r"|\[?[\w./-]{1,80}\.py: ?\d+\]"
    r"|E {3,}|E \w{1,30}: "  # pytest, RKNN
    r"|(?<=\])[WE]?:|\[Step \d+/\d+\]|\d+\.\d+  "  # TeamCity, the summary of docker build
    r"|_(?=[A-Z]\w{1,40}Error: .{1,1000}_$)"  # italics
    r")*+"
)
RANK = regex(r"\[\d+,(\d+)\]<std|\[(?:rank|default) ?(\d+)\]|\b(?:rank|trainer_id)[=: ]{1,2}(\d+)\b")


def strip_prefixes(line: str) -> str:
    """The line as the program meant it, without bold or code marks around it."""
    prefix = PREFIX.match(line)
    text = line[prefix.end() if prefix else 0 :].rstrip(" \t*│|")
    if text.endswith(" import") and "import *" in line:
        return f"{text} *"
    return text.rstrip("`") if text.count("`") % 2 or text.endswith("``") else text
