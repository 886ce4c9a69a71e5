"""What is taken out of a posted comment, whatever its wording."""

import pytest

from bot.domain.thread import Attachment, Report
from bot.reply.comment import Draft
from bot.reply.marker import Marker, read_marker
from bot.reply.quotations import REMOVED, noted, retracted, sources_of

LOG = "ConnectionError: no route to 10.1.2.3 for wombat\nretried 4711 times, at 1 2 3 10"
CONTENT = """\
**`10.1.2.3` does not answer** after 4711 tries, as in [`#4711`](https://forge.example.com/issues/4711).

```text
ConnectionError: no route to 10.1.2.3 for wombat
```

1. Run `ping --user=wombat`, since you wrote `no route`.
2. Run `ip route`."""


def sources(body, *attachments, **options):
    return sources_of(Report("It stops", body, attachments=attachments), **options)


def posted(*arguments):
    draft = noted(Draft(Marker(kind="diagnosis"), CONTENT), sources(*arguments))
    return Draft.of(read_marker(draft.body), draft.body)


def after(draft, now):
    return retracted(draft, now, lambda: "Run `ip route`.")


def test_a_report_that_only_grows_or_is_rewrapped_changes_nothing():
    assert after(posted(LOG), sources(f"Hello.\n{LOG.replace(' for', chr(10) + 'for')}\nMore.")) == posted(
        LOG
    )


@pytest.mark.parametrize(("text", "places"), [("wombat", 2), ("10.1.2.3", 2), ("no route", 2)])
def test_removed_text_goes_from_every_place_and_the_rest_stays(text, places):
    now = sources(LOG.replace(text, "xxx"))
    draft = after(posted(LOG), now)
    assert text not in draft.body
    assert (draft.content.count(REMOVED), "`ip route`" in draft.content) == (places, True)
    assert after(draft, now) == draft


def test_a_bare_number_goes_but_no_link_breaks():
    content = after(posted(LOG), sources(LOG.replace("4711", "many"))).content
    assert f"after {REMOVED} tries, as in [`#4711`](https://forge.example.com/issues/4711)" in content


def test_a_second_removal_follows_the_first():
    once = after(posted(LOG), sources(LOG.replace("wombat", "")))
    assert "10.1.2.3" not in after(once, sources("")).body


def test_a_file_that_cannot_be_read_is_not_taken_for_removed():
    draft = posted("I am wombat.", Attachment("a.log", LOG))
    assert after(draft, sources("I am wombat.", lacks_files=True)) == draft
    assert "wombat" not in after(draft, sources("I am nobody.", lacks_files=True)).body
    assert "10.1.2.3" not in after(draft, sources("I am wombat.")).body


def test_text_also_goes_from_a_comment_that_a_maintainer_has_edited():
    draft = Draft(posted(LOG).marker, f"See `the wiki` too.\n\n{CONTENT}")
    assert "wombat" not in after(draft, sources(LOG.replace("wombat", "xxx"))).body


def test_a_label_cannot_end_the_marker():
    marker = Marker(kind="diagnosis", labels={"a --> b": 1})
    assert (marker.line().count("-->"), read_marker(marker.line())) == (1, marker)
