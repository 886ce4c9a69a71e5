import pytest

from bot.domain.evidence import Frame
from bot.domain.thread import Attachment, Report
from bot.extract import extract

TRACEBACK = """\
Traceback (most recent call last):
  File "fit.py", line 31, in <module>
    out = net(batch)
  File "/opt/env/lib/python3.10/site-packages/paddle/nn/layer/layers.py", line 90, in __call__
    return self.forward(*inputs)
ValueError: (InvalidArgument) The width of X must be 16.
  [Hint: Expected w == 16, but received w:8 != 16:16.] (at /paddle/phi/infermeta/binary.cc:20)
  [operator < matmul_v2 > error]
"""
MESSAGE = "ValueError: (InvalidArgument) The width of X must be 16."


def read(body, title="", **more):
    return extract(Report(title, body, **more))


def prefixed(prefix):
    return "".join(prefix + line for line in TRACEBACK.splitlines(keepends=True))


@pytest.mark.parametrize(
    "body",
    [
        TRACEBACK,
        f"```python\n{TRACEBACK}```\nAny idea?",
        f"~~~\n{TRACEBACK}~~~",
        f"···\n{TRACEBACK}···",
        f"```\n{TRACEBACK}\n请问这是什么原因？",
        TRACEBACK.replace("\n", "\n\n"),
        TRACEBACK.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;"),
        TRACEBACK.replace(MESSAGE, f"**{MESSAGE}**"),
        TRACEBACK.replace(MESSAGE, f"\x1b[1;31m{MESSAGE}\x1b[0m"),
        TRACEBACK.replace(MESSAGE, f"e[1me[35m{MESSAGE}e[0m"),
        prefixed("> "),
        prefixed("[rank3]: "),
        prefixed("Mon Mar  4 10:01:02 2019[1,7]<stderr>:"),
        prefixed("[10:20:30]W:\t [Step 2/2] "),
        prefixed("(RayWorkerWrapper pid=77, ip=10.0.0.2) ERROR 03-04 10:20:30 [worker_base.py:61] "),
        prefixed("2024-03-04T10:20:30.123Z [2024-03-04 10:20:30,123] [   ERROR] - "),
    ],
)
def test_a_traceback_reads_the_same_however_it_was_pasted(body):
    evidence = read(body)
    assert (evidence.error.message, evidence.error.type) == (MESSAGE, "ValueError")
    assert evidence.error.operator == "matmul_v2"
    assert evidence.error.own_frame == Frame("fit.py", 31, "<module>", "out = net(batch)")
    assert evidence.excerpt == (
        'File "fit.py", line 31, in <module>',
        "    out = net(batch)",
        MESSAGE,
        "  [Hint: Expected w == 16, but received w:8 != 16:16.] (at /paddle/phi/infermeta/binary.cc:20)",
        "  [operator < matmul_v2 > error]",
    )


def test_a_traceback_joined_into_one_line():
    error = read(" ".join(TRACEBACK.split())).error
    assert error.message.startswith(MESSAGE)
    assert (error.operator, error.own_frame.line) == ("matmul_v2", 31)


def test_a_traceback_wrapped_in_the_middle_of_words():
    wrapped = [line[at : at + 60] for line in TRACEBACK.splitlines() for at in range(0, len(line), 60)]
    long = MESSAGE + " Its shape is [4, 8], which the layer cannot take."
    wrapped[wrapped.index(MESSAGE)] = f"{long[:60]}\n{long[60:]}"
    error = read("\n".join(wrapped)).error
    assert (error.message, error.operator) == (long, "matmul_v2")


def test_a_notebook_traceback():
    error = read(
        "KeyError                                  Traceback (most recent call last)\n"
        "Cell In[4], line 2\n      1 row = {}\n----> 2 show(row)\n\n"
        "File /opt/conda/lib/python3.9/site-packages/viewer/core.py:12, in show(row)\n"
        "     11 if not row:\n---> 12     raise KeyError('label')\n\nKeyError: 'label'"
    ).error
    assert error.message == "KeyError: 'label'"
    assert error.own_frame == Frame("In[4]", 2, None, "show(row)", "reporter")


@pytest.mark.parametrize(
    ("log", "root"),
    [
        (
            "AttributeError: Can't pickle local object 'f'\nEOFError: Ran out of input",
            "AttributeError: Can't pickle",
        ),
        (
            "SystemError: (Fatal) Blocking queue is killed because the data reader raises an exception.\n"
            "ZeroDivisionError: division by zero",
            "ZeroDivisionError",
        ),
        (
            "KeyError: 'a'\nDuring handling of the above exception, another exception occurred:\n"
            "TypeError: bad input",
            "TypeError",
        ),
        (
            "OSError: disk gone\nThe above exception was the direct cause of the following exception:\n"
            "RuntimeError: could not save",
            "OSError",
        ),
        (
            "RuntimeError:\n------\nC++ Traceback (most recent call last):\n------\n"
            "0   paddle::platform::EnforceNotMet::EnforceNotMet(std::string const&)\n"
            "------\nError Message Summary:\n------\nNotFoundError: No file a.pdmodel.",
            "NotFoundError: No file a.pdmodel.",
        ),
        (
            "paddle.fluid.core.EnforceNotMet: Invoke operator mul error.\nPython Callstacks:\n"
            '  File "a.py", line 3, in f\n'
            "    fc(x)\nC++ Callstacks:\nholder_ should not be null\nPaddlePaddle Call Stacks:",
            "paddle.fluid.core.EnforceNotMet: Invoke operator mul error. holder_ should not be null",
        ),
        (
            "Error: /paddle/gather.cu:60 Assertion `i < n` failed.\n"
            "OSError: (External) CUDA error(719), launch failure.",
            "Error: /paddle/gather.cu:60 Assertion",
        ),
        (
            "a.cc:3:9: error: 'x' was not declared\nmake[2]: *** [a.o] Error 1\nmake: *** [all] Error 2",
            "a.cc:3:9",
        ),
        ("a.o: undefined reference to `f()'\ncollect2: error: ld returned 1 exit status", "a.o: undefined"),
        (
            "CMake Error at CMakeLists.txt:9 (message):\n  OpenCV is missing\n-- Configuring incomplete",
            "CMake Error",
        ),
        (
            "error: subprocess-exited-with-error\n  ModuleNotFoundError: No module named 'Cython'\n"
            "ERROR: Failed building wheel for x",
            "ModuleNotFoundError",
        ),
        (
            "ERROR 2021-01-02 03:04:05,678 launch_utils.py:9] ABORT!!! Out of all 2 trainers, rank=[1] was "
            "aborted\n"
            "MemoryError: no room",
            "MemoryError",
        ),
        ("[nltk_data] Error loading punkt: <urlopen error [Errno 111]>\nKilled", "Killed"),
        (
            "[ERROR] backend.cc(12)::Init The engine is empty.\nSegmentation fault (core dumped)",
            "backend.cc(12)",
        ),
        (
            "F0102 03:04:05.678 12 Layer.cpp:9] Check failed: a == b (1 vs. 2)\nAborted",
            "Layer.cpp:9] Check failed",
        ),
        ('  File "a.py", line 1, in f\n    wait()\nsocket.timeout: took too long', "socket.timeout"),
        ("进程已结束,退出代码-1073741819 (0xC0000005)", "进程已结束"),
        (
            "MemoryError:\n-----\nError Message Summary:\n-----\nResourceExhaustedError:\n\n"
            "Out of memory error on GPU 0.",
            "ResourceExhaustedError: Out of memory error on GPU 0.",
        ),
        ("fit.py: error: unrecognized arguments: --fast", "fit.py: error"),
        ("socket.gaierror: [Errno -3] Temporary failure", "socket.gaierror"),
        ("a.lib(m.obj) : error LNK2038: mismatch detected", "a.lib(m.obj)"),
        ("'tool' 不是内部或外部命令，也不是可运行的程序", "'tool'"),
        ("Exception ignored in: <function A.__del__>\nTypeError: closed\nOSError: disk gone", "OSError"),
        (
            "[rank0]: RuntimeError: [gloo/pair.cc:5] Connection closed by peer\n"
            "[rank2]:[E102 03:04:05.6 NCCL.cpp:6] Watchdog caught collective operation timeout\n"
            "[rank1]: IndexError: no such row",
            "IndexError",
        ),
        ("torch._dynamo.exc.BackendCompilerFailed: backend raised", "torch._dynamo"),
        ("AssertionError: If capturable=False, steps must be on the CPU.", "AssertionError"),
        ("Process finished with exit code 139", "Process finished"),
        (
            "a.cc:(.text+0x9f)：对‘dot_’未定义的引用\ncollect2: error: ld returned 1 exit status",
            "a.cc:(.text",
        ),
        ("Failed to initialize NVML: Unknown Error", "Failed to initialize NVML"),
    ],
)
@pytest.mark.parametrize("fence", ["", "```"])
def test_the_root_is_chosen_over_what_follows_from_it(log, root, fence):
    assert read(f"{fence}\n{log}\n{fence}").error.message.startswith(root)


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("导出时报错KeyError: 'shape'，请问怎么办", "KeyError: 'shape'"),
        ("I get `TypeError: f() takes 1 argument` whenever I call it.", "TypeError: f() takes 1 argument"),
        ("启动后提示 No module named 'lap' 这个怎么解决", "No module named 'lap'"),
        ("一运行就报错：The device index is too large", "The device index is too large"),
        ("导入时报错“DLL load failed in _ssl: 找不到指定的模块。”", "DLL load failed in _ssl:"),
        ("Segmentation fault when loading two models", "Segmentation fault"),
    ],
)
def test_an_error_quoted_in_a_sentence_or_the_title(sentence, message):
    assert read(sentence).error.message == message
    assert read("", title=sentence).error.message == message


@pytest.mark.parametrize(
    "body",
    [
        "训练的时候报错了，请问怎么办",
        "Training fails with an error. I cannot work out why.",
        "Error:\n![shot](https://example.com/a.png)\nThanks for any help you can give",
        "```python\ntry:\n    run()\nexcept ValueError:\n    raise RuntimeError('failed: no luck')\n```",
        "```\nlogger.error('Error: cannot open the file')\n```",
        'It crashes.\n```\nexcept Exception as e:\n    "Error:" + str(e)\n```',
        "It would be nice to raise a ValueError here.",
        "How fast should it be?\n```\nW0102 03:04:05.678 12 gpu.cc:9] device: 0, cuDNN Version: 8.2.\n```",
        "```\nTest error: 0.0312\n```",
    ],
)
def test_no_error_is_found_where_none_is_shown(body):
    assert read(body).error is None


def test_a_warning_is_the_error_only_when_the_reporter_asks_about_it():
    log = "```\n/a/b.py:3: UserWarning: The cache is stale.\n```"
    assert read(f"How do I export?\n{log}").error is None
    assert "The cache is stale" in read(f"What does this warning mean?\n{log}").error.message


@pytest.mark.parametrize(
    ("log", "root"),
    [
        ("InternalError: Setting up GPU:0 failed. It is busy", None),
        ("ValueError: Conversion stopped. Error: None values not supported.", None),
        ("pyarrow.lib.ArrowInvalid: Column 1 is too short", None),
        ("StopIteration: the reader is empty", None),
        ("**SyntaxError**: invalid syntax", "SyntaxError: invalid syntax"),
        ("     54     RuntimeError: when it cannot be loaded.\nKeyError: 'a'", "KeyError: 'a'"),
        (
            "terminate called after throwing an instance of 'Report'\n  what():\nThere is no such op here",
            "what(): There is no such op here",
        ),
        (
            "[12:00:01] [ERROR] - Failed to start server.\n[12:00:01] [ERROR] - run() takes no such option",
            "run() takes no such option",
        ),
        (
            "ERROR: Analysis of target '//a' failed; build aborted\nERROR: no such package '@b//'",
            "ERROR: no such package '@b//'",
        ),
        (
            '  File "z.py", line 3, in f\n    raise BadFile("It is no archive")',
            'raise BadFile("It is no archive")',
        ),
    ],
)
def test_an_error_among_lines_that_resemble_noise(log, root):
    assert read(f"```\n{log}\n```").error.message == (root or log)


@pytest.mark.parametrize(
    ("title", "body", "message"),
    [
        ("[Bug]: unsupported operand type(s) for -", "Please help.", "unsupported operand type(s) for -"),
        ("CUDA out of memory", "Please help.", "CUDA out of memory"),
        ("Attribute not found: allowzero", "转换的时候遇到的", "Attribute not found: allowzero"),
        (
            "No iteration was executed",
            "```\nNo iteration was executed, check it\n```",
            "No iteration was executed, check it",
        ),
        ("Wrong name in the example", "文档里写错了", None),
    ],
)
def test_the_title_gives_the_error(title, body, message):
    error = read(body, title).error
    assert (error and error.message) == message


def test_a_caption_with_a_wide_colon_is_no_exception():
    body = "**It ends in an Exception：**\n“AttributeError: it has no fetches”"
    assert read(body).error.message == "AttributeError: it has no fetches"


def test_a_missing_gpu_is_the_error_only_in_a_report_about_the_gpu():
    log = "```\n2021-03-04 10:20:30.1: E tensorflow/cuda_driver.cc:328] failed call to cuInit: UNKNOWN\n```"
    assert "cuInit" in read(log, "My GPU is not used").error.message
    assert read(log, "The metric is always zero").error is None


def test_repeats_are_folded():
    evidence = read("\n".join(f"[rank{n}]: RuntimeError: GPU {n} is full" for n in range(4)))
    assert (evidence.error.repeats, evidence.other_errors) == (4, ())
    assert evidence.excerpt == ("RuntimeError: GPU 0 is full  [×4]",)


def test_the_frames_of_a_saved_model_are_not_the_reporters():
    error = read(
        'Traceback (most recent call last):\n  File "serve.py", line 5, in <module>\n    predictor.run()\n'
        'ValueError: In user code:\n    File "/home/exporter/net.py", line 80, in forward\n'
        "      x = self.fc(x)\n"
        "    InvalidArgumentError: The width is wrong."
    ).error
    assert (error.message, error.own_frame.path) == ("InvalidArgumentError: The width is wrong.", "serve.py")


@pytest.mark.parametrize(
    ("repo", "path", "in_project"),
    [
        ("PaddlePaddle/PaddleNLP", "/env/lib/python3.9/site-packages/paddlenlp/data/vocab.py", True),
        ("PaddlePaddle/PaddleOCR", r"D:\PaddleOCR-release-2.7\ppocr\data\loader.py", True),
        ("PaddlePaddle/PaddleDetection", "/env/lib/python3.9/site-packages/ppdet/engine/trainer.py", True),
        ("ultralytics/yolov5", "/content/yolov5/train.py", True),
        ("PaddlePaddle/PaddleOCR", "/home/me/PaddleOCR/my_test.py", False),
        ("PaddlePaddle/PaddleOCR", "/envs/paddleocr/lib/python3.9/site-packages/paddle/nn/conv.py", False),
        ("PaddlePaddle/Paddle", "/env/lib/python3.9/site-packages/paddle/nn/conv.py", False),
    ],
)
def test_whose_file_the_deepest_frame_is_in(repo, path, in_project):
    log = f'Traceback (most recent call last):\n  File "{path}", line 3, in f\n    g()\nKeyError: 1'
    assert read(log, repo=repo).error.in_project is in_project


def test_a_log_in_a_reply_supersedes_the_first():
    evidence = read(
        TRACEBACK, replies=("Now I get this:\n```\nMemoryError: no room\n```", "Any news? It failed.")
    )
    assert evidence.error.message == "MemoryError: no room"
    assert evidence.other_errors[0].message == MESSAGE


@pytest.mark.parametrize("from_image", [False, True])
def test_an_error_names_the_attachment_that_it_came_from(from_image):
    files = (Attachment("broken.zip", None), Attachment("run.log", TRACEBACK, from_image))
    error = read("It crashes, see the file.", attachments=files).error
    assert (error.message, error.source, error.from_image) == (MESSAGE, "run.log", from_image)


def test_a_screenshot_alone_is_read_as_the_body():
    evidence = read("", attachments=(Attachment("a.png", f"I trained on my own data.\n{TRACEBACK}", True),))
    assert (evidence.prose, evidence.error.source) == ("I trained on my own data.", "a.png")
