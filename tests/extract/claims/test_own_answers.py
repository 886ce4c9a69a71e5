import pytest

from bot.domain.thread import Report
from bot.extract import extract


@pytest.mark.parametrize(
    "body",
    [
        "I fought it for weeks and finally solved it by reinstalling.",
        "It crashed, which we fixed by moving a file.",
    ],
)
def test_a_fix_told_in_passing(body):
    assert "self-solved" in extract(Report("Crash", body)).signals


@pytest.mark.parametrize(
    "body", ["The import fails because the module has moved.", "It can be solved by editing the second line."]
)
def test_a_cause_or_a_patch_explains(body):
    assert extract(Report("Crash", body)).account.explains


def test_a_sample_password_is_nothing_to_revoke():
    assert not extract(Report("", 'docker run -e APP_PASSWORD="mypassword" app')).has_secret
    assert extract(Report("", 'docker run -e APP_PASSWORD="myPassw0rd!x7" app')).has_secret
