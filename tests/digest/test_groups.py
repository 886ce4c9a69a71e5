from tests.digest.history import ROTARY

INDEX = "IndexError: list index out of range"


def ids(history):
    return [group["ids"] for group in history.digest()["groups"]]


def test_one_error_is_one_group_across_languages_and_machines(history):
    earlier = history.report(ROTARY, 20)
    same = [*history.reports(ROTARY, 5, 4, version="1.2.0"), history.report(ROTARY, 3, author="user3")]
    other = history.report(ROTARY.replace("rotary_base", "head_size"), 2)
    history.report(ROTARY, -1)
    first, second = history.digest()["groups"]
    assert (first["ids"], second["ids"]) == (same, [other])
    assert (first["count"], first["reporters"], first["first_seen"]) == (3, 2, "2024-05-21")
    assert first["versions"] == {"1.2.0": 2}
    assert first["trend"] == [0] * 9 + [1, 0, 3]
    assert [it["id"] for it in first["earlier"]] == [earlier]


def test_an_error_that_was_cut_short_is_the_same(history):
    error = "RuntimeError: the tile cache was built for another block layout"
    both = [history.report(f"{error}, so rebuild it with the tiling tool", 3), history.report(error, 2)]
    assert ids(history) == [both]


def test_a_vague_error_has_only_the_history_of_its_own_function(history):
    history.reports(INDEX, 30, 20, function="decode")
    history.report(INDEX, 25, function="crop")
    history.reports(INDEX, 3, 2, function="crop")
    assert history.digest()["groups"][0]["earlier_count"] == 1


def test_bare_exceptions_in_different_functions_are_apart(history):
    apart = [[history.report("AssertionError", 3, function=name)] for name in ("crop", "decode")]
    assert sorted(ids(history)) == apart


def test_a_symptom_is_one_group_across_languages(history):
    both = [
        history.add("Loss becomes NaN", "After a few hundred steps the loss is nan.", 3),
        history.add("训练时loss变成nan", "训练几个epoch以后loss一直是nan，请问是什么原因？", 2),
    ]
    history.add("Please add a Swedish model", "It would be a nice feature to support Swedish.", 1)
    assert ids(history) == [both]


def test_descriptions_of_one_fault_are_grouped(history):
    both = [
        history.add("Exported tiles are mirrored", "Wrong result: export_tiles gives mirrored tiles.", 3),
        history.add("export_tiles gives mirrored output", "The result is wrong, all tiles are mirrored.", 2),
    ]
    assert ids(history) == [both]


def test_repositories_bots_and_repeated_rows_do_not_add_up(history):
    history.report(ROTARY, 3)
    history.rows.append(history.rows[-1])
    history.report(ROTARY, 2, url="https://github.com/acme/other/issues/2")
    history.report(ROTARY, 2, author="nightly[bot]")
    assert sorted(ids(history)) == [["acme/lantern#2"], ["acme/other#2"]]
