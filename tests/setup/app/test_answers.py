import pytest

from bot.domain.errors import InputError
from bot.github.manifests import Registrar
from bot.setup.app.answers import organisation_login, server_address


@pytest.mark.parametrize(
    "typed", ["a.example/bot", " HTTPS://A.example/bot/ ", "https://a.example/bot/webhook"]
)
def test_an_address_as_people_paste_it(typed):
    assert server_address(typed) == "https://a.example/bot"


@pytest.mark.parametrize(
    "typed",
    ["", "ftp://a.example", "https://u:p@a.example", "a b", "localhost:8000", "http://[::1]", "0.0.0.0"],
)
def test_an_address_that_cannot_get_webhooks(typed):
    with pytest.raises(InputError, match="address"):
        server_address(typed)


@pytest.mark.parametrize("typed", ["acme", " @acme", "https://github.com/acme/"])
def test_an_organisation_as_people_paste_it(typed):
    assert organisation_login(typed, "https://github.com") == "acme"


@pytest.mark.parametrize(
    ("api", "site"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("https://api.example.com/api/v3", "https://api.example.com"),
    ],
)
def test_the_site_of_an_api(api, site):
    assert Registrar(api).form_url("", "s") == f"{site}/settings/apps/new?state=s"
