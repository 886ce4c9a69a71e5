import pytest

from bot.setup.git import git, hosted_at, remotes
from tests.setup.checkouts import make_checkout


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/acme/my.bot",
        "https://GitHub.com/acme/my.bot.git/",
        "https://maya:p@ss@www.github.com:443/acme/my.bot.git",
        "git@github.com:acme/my.bot.git",
        "git@github.com:/acme/my.bot.git",
        "git@github.com-work:acme/my.bot.git",
        "github-work:acme/my.bot",
        "ssh://git@ssh.github.com:443/acme/my.bot.git",
    ],
)
def test_each_spelling_of_a_remote(address):
    assert hosted_at(address)[:2] == ("github.com", "acme/my.bot")


@pytest.mark.parametrize("host", ["github.acme.com", "github.com.example.com", "gitee.com"])
def test_another_host_is_not_taken_for_github(host):
    assert hosted_at(f"https://{host}/acme/bot").host == host


@pytest.mark.parametrize(
    "address", ["/srv/bot", "../acme/bot", "file:///srv/bot", "C:/acme/bot", "https://github.com/acme/${{x}}"]
)
def test_what_names_no_hosted_repository(address):
    assert hosted_at(address) is None


def test_github_comes_first_and_then_origin(tmp_path):
    make_checkout(tmp_path, "https://gitee.com/acme/bot")
    git(tmp_path, "remote", "add", "backup", "/srv/bot")
    git(tmp_path, "remote", "add", "public", "git@github.com:acme/bot")
    assert list(remotes(tmp_path)) == ["public", "origin", "backup"]
