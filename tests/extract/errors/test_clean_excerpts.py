import pytest

from bot.domain.thread import Report
from bot.extract import extract


def read(*lines):
    return extract(Report("", "\n".join(("```", *lines, "```")), repo="acme/finder"))


@pytest.mark.parametrize(
    ("reason", "error"),
    [
        (
            "dnn.cc:9] could not create cudnn handle: BUSY",
            "UnknownError: Failed to get convolution algorithm",
        ),
        ("ld: warning: libz.so.1, needed by a.so, not found", "a.so: undefined reference to `inflate'"),
        ("a.o:(.text+0x1): relocation truncated to fit: R_X86_64_32", "collect2: error: ld returned 1 exit"),
        ("GPU with CUDA capability sm_90 is not compatible", "RuntimeError: no kernel image is available"),
        ("UserWarning: no core, DLL load failed", "ImportError: cannot import name 'run'"),
    ],
)
def test_the_earlier_line_that_gives_the_reason_is_shown(reason, error):
    assert read(reason, "step 1", error).excerpt == (reason, error)


def test_the_reason_for_another_kind_of_error_is_not():
    assert read("could not create cudnn handle: BUSY", "KeyError: 'a'").excerpt == ("KeyError: 'a'",)


def test_an_address_is_no_native_frame():
    crash = "*** SIGSEGV (@0x0) received by PID 7"
    excerpt = read(crash, "    @  0x7f00abcd (unknown)", "    @  0x7f00abce finder::Load()").excerpt
    assert excerpt[1:] == ("  at finder::Load",)


def test_a_list_of_operators_is_whole():
    excerpt = read("There's 5 ops are not supported yet", *(f"==== op{n} ====" for n in range(5))).excerpt
    assert excerpt[1:] == ("  op0, op1, op2, op3, op4",)


def test_a_command_does_not_continue_a_message():
    assert read("ValueError: no rule for fold,", "convert --model a").excerpt == (
        "ValueError: no rule for fold,",
    )


def test_a_raise_statement_is_not_the_error():
    evidence = read("Raise ValueError('bad size {}'.format(size))", "ValueError: bad size 3")
    assert evidence.excerpt == ("ValueError: bad size 3",)


def test_a_line_that_is_only_a_masked_literal_is_left_out():
    excerpt = read('  File "mine.py", line 3, in f', '    "some private words")', "ValueError: no").excerpt
    assert excerpt == ('File "mine.py", line 3, in f', "ValueError: no")


@pytest.mark.parametrize(
    ("bulk", "folded"),
    [
        ("draw(" + "const cv::Mat &, " * 12 + "int)", "draw(…)"),
        ("[" + "0.125, " * 40 + "1]", "… 1]"),
        ("<!doctype html>" + "<meta a=b>" * 30, "<html>…"),
    ],
)
def test_signatures_and_dumps_are_folded(bulk, folded):
    assert read(f"TypeError: refused {bulk}").excerpt == (f"TypeError: refused {folded}",)


def test_a_list_of_versions_is_no_dump():
    line = "ValueError: choose from " + ", ".join(f"1.{n}.0" for n in range(30))
    assert read(line).excerpt == (line,)


def test_a_long_message_is_cut_between_words():
    (line,) = read("ValueError: " + "elephant " * 90).excerpt
    assert set(line.split()) == {"ValueError:", "elephant", "…"}


def test_a_message_broken_inside_a_name_is_not_shown():
    assert read("ERROR: Linking of rule '//finder/core:li", "b.so' failed").excerpt == ()


def test_emphasis_is_no_part_of_a_requirement():
    error = read("Could not find a version that satisfies the requirement _finder >= 2_ (from a)").error
    assert error.message.endswith("requirement finder >= 2 (from a)")


def test_a_debugger_lists_the_message_and_the_frames_below():
    frames = (
        '  File "mine.py", line 2, in f',
        "    g(path)",
        '  File "mine.py", line 9, in <module>',
        "    f()",
    )
    excerpt = read("Exception has occurred: TypeError", "not iterable", *frames).excerpt
    assert excerpt == (frames[0].strip(), frames[1], "Exception has occurred: TypeError: not iterable")


def test_the_frame_of_a_package_that_pip_is_building():
    frame = '  File "/tmp/pip-install-a1/other/setup.py", line 2, in <module>'
    assert (
        "    from extra import *" in read(frame, "    from extra import *", "ImportError: no extra").excerpt
    )


def test_a_long_list_of_keys_keeps_its_ends():
    keys = ", ".join(f'"layer{n}.weight"' for n in range(200))
    (line,) = read("RuntimeError: Unexpected key(s): " + keys[:398]).excerpt
    assert '"layer2.weight", … ' in line
    assert len(read("RuntimeError: Unexpected key(s): " + keys).excerpt) == 1


def test_a_failed_probe_of_cmake_is_no_error():
    probe = "src.c:(.text+0x1): undefined reference to `pthread_create'"
    assert read("CMake Error at a.cmake:1 no Protobuf", probe).error.message.startswith("CMake Error")


@pytest.mark.parametrize("turn", ["Now I get a different error:", "再运行报以下错误"])
def test_an_error_that_the_reporter_got_past_is_not_the_root(turn):
    body = f"```\nKeyError: 'a'\n```\n{turn}\n```\nValueError: too wide\n```"
    assert extract(Report("", body)).excerpt == ("ValueError: too wide",)


def test_the_reporters_word_of_a_hang_is_not_its_last_line():
    assert extract(Report("It hangs", "```\nBut later it hangs, and quits.\n```")).excerpt == ()
