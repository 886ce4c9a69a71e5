from urllib.parse import quote

import pytest

from bot.page.draft import MAX_ADDRESS
from bot.page.issue_form import bug_form
from tests.page.visiting import ERROR, FORM, LOG, client, filled_in, new_issue


def test_the_new_issue_has_the_title_the_excerpt_and_the_environment():
    page = client().post("/", data={"text": LOG}).text
    assert new_issue(page).startswith("https://forge.example/acme/lantern/issues/new?")
    issue = filled_in(page)
    assert issue["title"] == ERROR
    assert f"{ERROR}\n```" in issue["body"] and "- PyTorch: `2.1.0`" in issue["body"]


def test_a_form_is_filled_by_its_fields():
    form = bug_form({"ask.yml": FORM.replace("Bug report", "Question"), "report.yml": FORM})
    text = f"It stops when I draw the second map of the day.\n\n{LOG}"
    issue = filled_in(client(form=form).post("/", data={"title": "No tiles", "text": text}).text)
    assert (issue["template"], issue["title"]) == ("report.yml", "[Bug]: No tiles")
    assert issue["logs"].endswith(ERROR) and "second map" in issue["what"] and "3.11.4" in issue["env"]


def test_a_form_with_one_box_gets_all_parts_in_it():
    form = bug_form({"bug.yml": FORM.partition("  - {type: textarea, id: logs")[0]})
    issue = filled_in(client(form=form).post("/", data={"text": LOG}).text)
    assert ERROR in issue["what"] and "### Environment" in issue["what"]


@pytest.mark.parametrize("text", ["", "[", "- a", "body: 3", "name: Bug\nbody: [{type: textarea, id: [a]}]"])
def test_a_broken_form_is_passed_over(text):
    assert bug_form({"bug.yml": text, "crash.yml": FORM}).file == "crash.yml"


@pytest.mark.parametrize("filler", ["word ", "训练的时候出错了，", "🔥", "%&#"])
def test_the_address_fits_even_by_way_of_the_login_page(filler):
    text = f"{filler * 100}\n" * 20 + LOG.replace("cache.read()", filler * 90).strip() + f" {filler * 90}"
    page = client().post("/", data={"title": filler * 200, "text": text}).text
    assert len(quote(new_issue(page), safe="")) <= MAX_ADDRESS
    assert "RuntimeError: the tile cache" in filled_in(page)["body"]
