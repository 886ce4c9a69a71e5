import pytest

from bot.domain.thread import Attachment, Report
from bot.extract import extract, redact

# Made up, and put together here so that no scanner takes this file for a leak.
RANDOM = "q7Rk2ZpW9xLm4Tb8Vc1Ny6Hd3Fs5Gj0AeUo2"
KEY = "PRIVATE KEY-----"


@pytest.mark.parametrize(
    "template",
    [
        "ghp_{}",
        "login(hf_{})",
        "密钥是sk-{}，请帮忙看看",
        "github_pat_{}",
        "export WANDB_API_KEY={}",
        '{{"client_secret": "{}"}}',
        "os.environ['MY_TOKEN'] = '{}'",
        "aws_secret_access_key = {}",
        "serve --api-key {} --port 80",
        "Authorization: Bearer {}",
        "git clone https://me:{}@example.com/a.git",
        "git clone https://{}@example.com/a.git",
        "postgres://me:p@{}@db/x",
        "GET /v1?access_token={}&page=2",
        "password: {}",
        "DB_PASS={}",
        "OPENAI_KEY={}",
        "wandb login --relogin {}",
        "wandb.login(key='{}')",
        "xapp-1-{}",
        "Authorization: {}",
        "Cookie: session={}",
        "GET /v1?key={}",
        "密码：{}",
        "docker login -u me -p {}",
        f"-----BEGIN RSA {KEY}\n{{0}}\n{{0}}\n-----END RSA {KEY}",
        f"-----BEGIN {KEY}\n{{0}}\n{{0}}",
    ],
)
def test_a_secret_is_masked_everywhere_and_reported(template):
    text = template.format(RANDOM)
    assert RANDOM not in redact(text)
    assert redact(redact(text)) == redact(text)
    for report in (
        Report(text, ""),
        Report("", f"ValueError: rejected {text}"),
        Report("", "", replies=(text,)),
        Report("", "", attachments=(Attachment(text, f"ValueError: {text}"),)),
    ):
        evidence = extract(report)
        assert evidence.has_secret
        assert RANDOM.lower() not in repr(evidence).lower()


@pytest.mark.parametrize(
    "text",
    [
        "token=None",
        "eos_token_id=151643, max_token: 100000000",
        'pad_token="<|endoftext|>"',
        "api_key=<your-key>",
        'api_key="xxxxxxxxxxxxxxxxxxxx"',
        "password: ********",
        "token = os.environ['HF_TOKEN']",
        "token=args.hub_token",
        "--api-key $OPENAI_API_KEY",
        "'PWD': 'C:/Users/me/Project2'",
        "docker run -v $PWD:/paddle image",
        "SORT_KEY=created_at2",
        "The password is incorrect.",
        "SyntaxError: Unexpected token: punc",
        "------Inter-token Latency------",
        "ssh://git@example.com/a.git and http://localhost:8000/a@b",
        "task-abcdefghijklmnopqrstuvwxyz hf_hub_download",
    ],
)
def test_what_is_no_secret_is_left_alone(text):
    assert redact(text) == text
    assert not extract(Report("", text)).has_secret


@pytest.mark.parametrize(
    "text", ['api_key="token-abc123"', "password=123456", "password=blue_tin_horse", "ghp_" + "x" * 36]
)
def test_a_doubtful_one_is_masked_but_not_reported(text):
    assert "[REDACTED]" in redact(text)
    assert not extract(Report("", text)).has_secret


def test_a_colour_code_does_not_hide_a_token():
    assert RANDOM not in repr(extract(Report("", f"ValueError: \x1b[31mghp_{RANDOM}\x1b[0m")))


def test_a_secret_that_was_masked_before_an_attachment_was_stored_is_reported():
    assert extract(
        Report("", "", attachments=(Attachment("a.log", "[REDACTED]", had_secret=True),))
    ).has_secret
