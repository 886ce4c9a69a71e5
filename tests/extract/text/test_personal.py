import pytest

from bot.domain.thread import Report
from bot.extract import extract, redact


@pytest.mark.parametrize(
    ("template", "personal"),
    [
        ("no account for {}.", "li.wei+ml@mail.example.edu.cn"),
        ("邮箱{}谢谢", "84920175@qq.com"),
        ("GET /find?who={}", "bob%40corp.io"),
        ("cannot reach {}", "+86 138 1234 5678"),
        ("cannot reach {}", "+14155552671"),
        ("cannot reach {}", "+44 20 7946 0958"),
        ("cannot reach {}", "(415) 555-2671"),
        ("cannot reach {}", "415-555-2671"),
        ("cannot reach {}", "010-62345678"),
        ("cannot reach '{}'", "13812345678"),
        ("有问题加我微信{}，显存不足", "13812345678"),
        ("phone: {}", "030 1234567"),
        ("no file /home/{}/data/a.txt", "liwei"),
        ("no file /data/home/{}", "li.wei"),
        ("no file file:///Users/{}/a.txt", "liwei"),
        ("no file /mnt/c/Users/{}/a.txt", "liwei"),
        (r"no file c:\users\{}\a.txt", "liwei"),
        (r"no file 'C:\\Users\\{}\\a.txt'", "Li Wei"),
        ("no file C:/Users/{}/Desktop/a.txt", "José García"),
        (r"no file C:\Users\{}\a.txt", "李伟"),
    ],
)
def test_it_is_masked_and_is_nothing_to_revoke(template, personal):
    text = f"OSError: {template.format(personal)}"
    evidence = extract(Report(text, text))
    assert not any(part in repr(evidence) for part in (personal, personal[-4:]))
    assert not evidence.has_secret
    assert redact(redact(text)) == redact(text)


def test_a_path_keeps_what_can_break_a_program():
    paths = r"/home/liwei/a C:\Users\Li Wei\a C:\Users\李伟\a"
    assert redact(paths) == r"/home/USER/a C:\Users\USER NAME\a C:\Users\用户\a"


@pytest.mark.parametrize(
    "text",
    [
        "git clone git@github.com:acme/x.git",
        "y = x@self.weight + fc_0.w_0@GRAD.tmp, logo@2x.png, react@18.2.0",
        "tried to allocate 13812345678 bytes of 17179869184",
        "2024-03-15 12:30:45.123 +0800 step 1710504000 loss 0.13812345678 driver 535.104.05",
        "tensor([128 256 1024]) of 224-224-3",
        "https://github.com/acme/home/issues/12",
        "/home/aistudio/work/train.py",
    ],
)
def test_what_only_resembles_it_stays(text):
    assert redact(text) == text
