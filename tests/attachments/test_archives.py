import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.attachments.archives import logs_in
from bot.attachments.condense import GAP, condense
from bot.attachments.limits import Limits, Unreadable
from bot.attachments.local import read_local
from bot.domain.errors import InputError
from bot.domain.thread import Attachment
from tests.attachments.samples import ERROR, LOG, zipped

CHINESE = f"开始训练，正在加载数据和预训练模型\n{LOG}显存不足，训练已经停止\n"


def tarred(name, content):
    data, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    ("pack", "name"),
    [
        (bytes, "a"),
        (gzip.compress, "a"),
        (lambda data: zipped({"log/workerlog.0": data}), "a/log/workerlog.0"),
        (lambda data: tarred("train.log", data), "a/train.log"),
    ],
)
def test_a_log_is_the_same_however_it_was_saved_and_packed(encoding, pack, name):
    assert logs_in("a", pack(CHINESE.encode(encoding)), Limits()) == (Attachment(name, CHINESE),)


def test_stray_nuls_do_not_make_a_log_binary():
    assert logs_in("a", LOG.replace("loss", "\0loss").encode(), Limits()) == (Attachment("a", LOG),)


def test_of_an_archive_only_logs_are_kept_and_errors_come_first():
    others = {
        "model.py": LOG,
        "CMakeLists.txt": LOG,
        "in.zip": zipped({"a.log": LOG}),
        "b.out": b"\x7fELF" + b"\x01\x02\x03" * 99,
    }
    data = zipped(others | {"0.log": "step 1", "1.log": "step 1", "2.log": LOG})
    assert [it.name for it in logs_in("a", data, Limits(logs=2))] == ["a/2.log", "a/0.log"]
    assert [it.name for it in logs_in("a", data, Limits(members=2))] == ["a/0.log"]


def encrypted():
    data = bytearray(zipped({"a.log": LOG}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (gzip.compress(b"x" * 30_000), "too large"),
        (zipped({f"{number}.log": b"x" * 8000 for number in range(3)}), "too large"),
        (zipped({"a.log": LOG}, zipfile.ZIP_BZIP2), "compression"),
        (gzip.compress(LOG.encode())[:-20], "damaged"),
        (zipped({"a.log": LOG})[:-20], "damaged"),
        (encrypted(), "encrypted"),
        (bytes(range(256)) * 4, "not text"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        logs_in("a", data, Limits(unpacked_bytes=20_000))


@given(st.sampled_from([zipped({"a.log": LOG}), tarred("a.log", LOG.encode())]), st.data())
def test_a_damaged_archive_raises_nothing_else(archive, draws):
    damaged = bytearray(archive)
    damaged[draws.draw(st.integers(0, len(archive) - 1))] ^= draws.draw(st.integers(1, 255))
    try:
        assert all(it.text is not None for it in logs_in("a", bytes(damaged), Limits()))
    except Unreadable as error:
        assert str(error)


def test_a_long_log_keeps_its_head_its_tail_and_its_errors_in_whole_lines():
    steps = "".join(f"step {number} 损失 0.5\nReadError: retry {number}\n" for number in range(5000))
    log = f"paddle 2.6.1\n{steps}{LOG}{steps}the end\n"
    kept = condense(log, 20_000)
    assert len(kept) <= 20_000 and kept.startswith("paddle 2.6.1\n") and kept.endswith("the end\n")
    assert LOG in kept and set(kept.splitlines()) - set(log.splitlines()) == {GAP}


def test_an_error_inside_one_endless_line_is_kept():
    assert ERROR in condense("=" * 200_000 + ERROR + "=" * 200_000, 20_000)


def test_a_local_archive_is_read_and_plain_text_is_left_to_the_caller():
    assert read_local("logs/a.log.gz", gzip.compress(LOG.encode())) == (Attachment("a.log.gz", LOG),)
    assert read_local("a.md", b"BMN fails") is None
    with pytest.raises(InputError, match=r"a\.zip: no \.log"):
        read_local("a.zip", zipped({"a.py": ""}))
