"""Made-up secrets in lines of source, in each place from which the bot could repeat them."""

import json
from dataclasses import asdict

import pytest

from bot.api import diagnose
from bot.domain.thread import Attachment, Report
from bot.extract import extract, redact
from tests.cli.running import run, write_lines

KEY = "q7Rk2ZpW9xLm4Tb8Vc1Ny6Hd3Fs5Gj0A"
HEX = "9f3c1b7e5a2d48c6b0e19f7a3d5c82e4b6a1d09c"
UUID = "3f2b8c1e-7d4a-4e9b-a6c5-1b0d9e8f7a62"
PASSWORD, WORD, PHRASE = "Tr0ub4dor&3x", "sunflower", "correct horse battery staple"

# Each line with its secret. The first lot look live; the second could be anything.
LIVE = [
    ('wandb.login(relogin=True, key="{}")', HEX),
    ('api_key: str = "{}"', KEY),
    ('secret: Optional[str] = "{}"', HEX),
    ('client = AipOcr("2471", "id", "{}")', KEY),
    ('client = AipSpeech(APP_ID, "{}", SK)', HEX),
    ('requests.get(url, auth=("admin", "{}"))', PASSWORD),
    ('get("https://bob@corp.com:{}@host/a")', KEY),
    ('create_engine("mysql://bob:{}@db/x")', "k3/Zq9w-Lp"),
    ('oss2.Auth("LTAI5tQ8mZx2Wv7Kc4Rb9Np1", "{}")', KEY),
    ('HTTPBasicAuth("bob", "{}")', PASSWORD),
    ('smtp.login("bob", "{}")', "qwhzkdnvbxmplrty"),
    ('ftp.login("bob", b"{}")', PASSWORD),
    ('Minio("s3.local", "minio", "{}")', KEY),
    ('credential.Credential("id", "{}")', KEY),
    ('AcsClient("id", "{}", "cn-hangzhou")', KEY),
    ('BceCredentials(ak, "{}")', HEX),
    ('boto3.Session("id", "{}")', "wJ4lr9UtnF3MI/K7MD2NG/bPx6fiCY8Zq1Lm5Tk0"),
    ('ZhipuAI("{}")', f"{HEX[:32]}.{KEY[:16]}Zx8Qw3Er5"),
    ('Roboflow("{}").workspace()', KEY),
    ('login("{}")', HEX),
    ('comet.Experiment("{}")', KEY),
    ('headers = {{"X-Subscription-Key": "{}"}}', HEX),
    ('os.environ.setdefault("NEPTUNE", "{}")', KEY),
    ('os.getenv("ACCESS", "{}")', KEY),
    ("Fernet(b'{}=')", KEY),
    ('jwt.encode(claims, """{}""")', KEY),
    ('call(f"Basic {{user}}", r"{}")', KEY),
    ('log("Error: retrying", "{}")', KEY),
    ("hub.login(“{}”)", KEY),
    ('run("ls", "{}', KEY),
    ('cfg["it\'s"] = "{}"', KEY),
    ('send("a \\" b", "{}")', KEY),
]
DOUBTFUL = [
    ('requests.get(url, auth=("admin", "{}"))', WORD),
    ('pymysql.connect("db", "root", "{}", "shop")', WORD),
    ('Database("bob", "{}")', WORD),
    ('Database("bob", "{}")', "hunter2"),
    ('unlock("{}")', PHRASE),
    ('retry("Error: no access", "{}")', WORD),
    ('assert check("bob", "{}")', WORD),
    ('unlock("{}")', "correct-horse-battery"),
    ('unlock("{}")', "芝麻开门吧"),
    ('archive.setpassword(b"{}")', WORD),
    ('archive.extractall(path, None, b"{}")', "Summer2024"),
    ('pdf.decrypt("{}")', "19870412"),
    ('Vault("bob", {})', "84920175"),
    ("Vault(pin={})", "849201"),
    ('Pinecone("{}")', UUID),
    ('Experiment("{}")', HEX),
    ('Cipher("{}")', PASSWORD),
    ('user, word = "bob", "{}"', WORD),
    ('if given == "{}":', WORD),
    ('return "{}"', WORD),
    ('pair = ["bob", "{}"]', WORD),
    ('accounts = {{"bob": "{}"}}', WORD),
    ('sign("pre" + "{}")', WORD),
    ('sign(f"{{user}}:{}")', WORD),
    ('os.system("net use Z: /user:bob {}")', WORD),
    ('get("https://host/v1/{}/send")', HEX),
    ('get("https://host/v1?code={}")', WORD),
    ('open_db("Server=db;Uid=bob;Word={}")', WORD),
    ('cv2.VideoCapture("rtsp://admin:{}@10.0.0.2/1")', "12345"),
    ('print("{}")', HEX),
    ('load("{}.json")', HEX),
    ("open_vault()  # the password is {}", WORD),
    ('open_vault()  # was open_vault("{}")', WORD),
    ("open_vault()  # {}", HEX),
]
ERROR = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
PLACES = {
    "frame": 'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    {}\n' + ERROR,
    "spaced out": 'Traceback (most recent call last):\r\n\r\nFile "a.py", line 3, in f\r\n\r\n{}\r\n\r\n'
    + ERROR,
    "with ranks": '[rank0]:   File "a.py", line 3, in <module>\n[rank0]:     {}\n[rank0]: ' + ERROR,
    "logged": 'ERROR:root:  File "a.py", line 3, in f\nERROR:root:    {}\n' + ERROR,
    "on the frame's line": 'Traceback (most recent call last): File "a.py", line 3, in <module> {}\n' + ERROR,
    "notebook": "Cell In[2], line 3\n      2 import os\n\x1b[0;32m----> 3\x1b[0m {}\n\n" + ERROR,
    "syntax error": '  File "a.py", line 3\n    {}\n    ^\nSyntaxError: invalid syntax',
}


def shown(body):
    return json.dumps(asdict(diagnose("It fails", body)), ensure_ascii=False)


@pytest.mark.parametrize(("template", "secret"), LIVE + DOUBTFUL)
def test_a_secret_in_a_quoted_line_is_repeated_nowhere(template, secret):
    for place, text in PLACES.items():
        log = text.format(template.format(secret))
        for report in (Report("", f"```\n{log}\n```"), Report("", "", attachments=(Attachment("a", log),))):
            evidence = extract(report)
            assert secret not in repr(evidence), place
            assert evidence.error and evidence.has_secret == ((template, secret) in LIVE), place
    log = PLACES["frame"].format(template.format(secret))
    assert secret not in shown(log) and redact(redact(log)) == redact(log)


def test_no_page_repeats_one(tmp_path):
    bodies = [PLACES["notebook"].format(template.format(secret)) for template, secret in LIVE + DOUBTFUL]
    data = write_lines(tmp_path / "a.jsonl", [{"title": "It fails", "body": body} for body in bodies])
    assert run("replay", data, "--html", tmp_path / "a.html").status == 0
    page = (tmp_path / "a.html").read_text().replace("\\u0026", "&")
    assert not [secret for _, secret in LIVE + DOUBTFUL if secret in page]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f'client = AipOcr(\n    "2471",\n    "{KEY}",\n)', KEY),
        (f'session.login(\n    "bob",\n    "{WORD}")', WORD),
        (f'Database("root", "{WORD}")', WORD),
        (f'setup("{HEX}")', HEX),
        (f'{ERROR}\n    unlock("{WORD}")', WORD),
        (f'a.cc:3:1: error: no such function\n    3 |   unlock("{WORD}");\n      |   ^~~~', WORD),
        (f"$ python infer.py --code {HEX} --size 3", HEX),
        (f"python infer.py '{KEY}'", KEY),
        (f'File "a.py", line 3, in f\n  login("{KEY}")\nValueError: {KEY} was refused', KEY),
    ],
)
def test_nor_one_in_pasted_code_a_command_or_an_errors_echo(text, secret):
    assert secret not in redact(text)


@pytest.mark.parametrize(
    "line",
    [
        'state = torch.load("runs/best.pt", map_location="cuda:0")',
        r'image = read(r"D:\data\图片 1.jpg")',
        'loss = outputs["loss_dict"] + batch.get("weights")',
        'model = AutoModel.from_pretrained("bert-base-uncased")',
        'llm = LLM("Qwen/Qwen2.5-7B-Instruct", dtype="bfloat16")',
        'ocr = PaddleOCR(lang="japan", ocr_version="PP-OCRv4")',
        'with open(name, "rb", encoding="utf-8") as file:',
        'raise ValueError("the sizes do not match")',
        'assert len(names) == count, "one name for each class"',
        'print(f"epoch {epoch}: done")',
        'os.environ["CUDA_VISIBLE_DEVICES"] = "0,1,2,3"',
        'post("http://localhost:8000/v1/chat", json={"max_tokens": 100000})',
        "x = x.view(-1, 262144)  # flatten the features",
    ],
)
def test_what_is_plainly_harmless_is_shown(line):
    evidence = extract(Report("", PLACES["frame"].format(line)))
    assert evidence.error.own_frame.code == line and not evidence.has_secret


def test_a_literal_that_the_error_names_is_shown():
    log = "  File \"a.py\", line 3, in f\n    build('resnet', 'sunflower')\nKeyError: 'resnet'"
    assert extract(Report("", log)).error.own_frame.code == "build('resnet', '[REDACTED]')"


@pytest.mark.parametrize(
    "text",
    [
        "File \"/usr/lib/python3.11/site-packages/a/b.py\", line 3, in f\n    _run('conv2d', 'Filter')",
        '<img alt="8f3c1b7e5a2d48c6" src="https://github.com/user-attachments/assets/3f2b8c1e7d4a">',
        "TensorFlow version: ('v1.14.0-rc1-22-gaf24dc91b5', '1.14.0')",
        "ConnectionError: ('Connection aborted.', ConnectionResetError(54, 'Connection reset by peer'))",
        "layer = build('resnet50', head='fpn')",
        "I don't know why, it's \"broken\" and the model's slow",
        'RuntimeError: Missing key(s) in state_dict: "backbone.conv1.weight", "fc.bias"',
    ],
)
def test_words_outside_the_reporters_quoted_lines_stay_for_the_rules(text):
    assert redact(text) == text
