import pytest

from bot.domain.errors import InputError
from bot.github.errors import Refused
from tests.ways import forge_for

KEY = "GITHUB_APP_PRIVATE_KEY"


@pytest.mark.parametrize("form", ["one line", "utf-8", "utf-8-sig", "utf-16"])
def test_the_key_is_a_value_or_a_file(github, tmp_path, form):
    variables = github.env("app")
    if form == "one line":
        variables[KEY] = variables[KEY].replace("\n", "\\n")
    else:
        (tmp_path / "key.pem").write_text(variables[KEY], encoding=form, newline="\r\n")
        variables[KEY] = str(tmp_path / "key.pem")
    assert forge_for(variables).login == "issue-medic[bot]"


def test_the_stand_in_verifies_the_jwt(github):
    with pytest.raises(Refused, match="401"):
        forge_for(github.env("app") | {"GITHUB_APP_ID": "1"}).ask_login()


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({}, "GITHUB_TOKEN"),
        ({"GITHUB_TOKEN": ""}, "GITHUB_TOKEN"),
        ({"GITHUB_APP_ID": "1"}, KEY),
        ({KEY: "hush"}, "GITHUB_APP_ID"),
        ({"GITHUB_APP_ID": "1", KEY: "hush" * 400}, KEY),
        ({"GITHUB_APP_ID": "1", KEY: "-----BEGIN RSA PRIVATE KEY-----\nhush"}, KEY),
        ({"GITHUB_TOKEN": "hush", "GITHUB_API_URL": "localhost"}, "GITHUB_API_URL"),
        ({"GITHUB_TOKEN": "hush", "GITHUB_API_URL": "http://127.0.0.1:port"}, "GITHUB_API_URL"),
    ],
)
def test_a_bad_variable_is_named_and_never_quoted(github, variables, named):
    with pytest.raises(InputError, match=named) as caught:
        forge_for({"GITHUB_API_URL": github.url} | variables).credentials.require()
    assert "hush" not in str(caught.value)
