"""Lines that have an error's format but are no error, or not the cause. Patterns are RE2."""

from bot.patterns import PatternSet

_LISTING = r"^(?:-*> *)?(?:\[?\d+\]?(?:\(\S*\))?[ │]+|[-+] *)?"  # a notebook's line number, a diff's sign

NOT_AN_ERROR = PatternSet(
    [
        r"(?i)^error[ _]*logs?\W*$",
        # Source code, in a listing or a traceback
        _LISTING
        + r"(?:raise |except\b|class \w+[(:]|assert |return\b|(?:el)?if |with |def |throw |\}? ?catch ?\()",
        _LISTING
        + (
            r"(?:f?printf?|fail|LOG|\w*CHECK\w*|PADDLE_\w+"
            r"|(?:\w+\.)*(?:error|warn\w*|info|debug|assert\w+)) ?\("
        ),
        _LISTING + r"(?:f[\"']|(?:[a-z]\w*|Log)(?:\.[a-z]\w*)+\([^)]*(?:$|\)(?:$|[^ :])))",
        r"^(?:std::)?c(?:err|out) ?<<|^FDERROR|^#(?:define|include|if)|^//|^# [A-Za-z]+(?::? [A-Za-z]+ )"
        r"|^-*> *\d+ ",
        r"^\w[\w.\[\]\"']* ?\+?= ?\S|^export \w+=|^echo |^\"\w+\": [\[{]|^</?\w+>$",
        r"^\"[^\"]*\" ?(?:[+%] ?\w|\.format\()",  # a message being put together
        r"^\d+ {4,}\w+Error: ",  # a docstring, in a notebook's listing
        r"^File \"[^\"]*\", line \d+, in \S+$|^The above exception was|^During handling of the above",
        # C++ frames
        r"^(?:@ +)?(?:#?\d+ +)?0x[0-9a-f]+p? |^\d+ +(?:void |std::|paddle::|phi::|common::)|^frame #\d",
        r"^(?:Windows n|N)ot support stack",
        # Noise that healthy runs print too
        r"\[nltk_data\]|Unable to register cu\w+ factory|Ignore above cudart dlerror|NUMA node"
        r"|TF-TRT Warning",
        r"libnvinfer.*dlerror|No ccache found|Could not collect|Vulnerability "
        r"|Failed to load image Python extension",
        r"Can't initialize NVML|Failed to import from (?:vllm|amdsmi)|Failed to read commit hash"
        r"|Cannot use FlashAttention",
        r"^-- (?:Performing Test|Looking for|Check|Could NOT find)|can not use cupy|which: no "
        r"|fatal: not a git repo|(?i:segmentation faults? may)",
        # A build's probes, which are meant to fail, and a launcher's banner
        r"_configtest|conftest\.c|CMakeTmp|cmTC_[0-9a-f]|svnversion|^[-= ]*ERROR LOG DETAIL",
        # Counts, metrics and settings
        r"(?i)(?:^|[,:(=-] )0 (?:errors?|failed)\b"
        r"|\berror(?: rate)?: *(?:\d+\.\d+(?:\.?$|[ ,%e])|0$|tf\.Tensor|none$|b'')"
        r"|^error rate",
        r"(?i)log.?level[ =:]|set(?:level|_verbosity)\(",
    ]
)

# Words of failure in one of these do not make it an error.
ROUTINE = PatternSet(
    [
        r"\bINFO\b|\bDEBUG\b|\bI\d{4} |\d: I |(?i:deprecat|future|fscanf|overrid|fall(?:ing)? ?back)",
        r"^[\s>]*(?:#|//|\*|[\".|]|'[^']*'[:,]|[-+] )|\(f?[\"']|[;{,\\]$| # ",
        r"^[\w. ]+: +(?i:(?:module )?not found|not supported)",
        r"^Cause: ",  # the rest of AutoGraph's warning
    ]
)

# TensorFlow says these wherever it has no GPU. They are the error only in a report about the GPU.
NO_GPU = PatternSet(
    [r"failed call to cuInit|Could not (?:load dynamic|dlopen) library '(?:lib)?(?:cu|nvcuda)"]
)

# After "the error is:", these are a command, a question or the next topic.
NOT_OUTPUT = PatternSet(
    [
        r"[?:]$|^[$#]|File \"|(?i:thank|ubuntu|windows|version)",
        r"^(?:import|from|python\S*|pip\S*|sh|cd|git|for|And|Then|But|When|What|Is|Can|Could you|Please help"
        r"|Any)\b",
    ]
)

# Errors that only report another one, however grave their format.
WRAPPER = PatternSet(
    [
        # Readers and child processes
        r"Blocking queue is killed|killed_ != true|reader raised an exception|has no attribute '_shutdown'",
        r"DataLoader (?:reader thread|process|worker).*(?:raised|exited|failed)|ERROR: Unexpected segm",
        r"^EOFError|BrokenPipeError|^_?[Qq]ueue\.Empty|CalledProcessError|^SystemExit|KeyboardInterrupt"
        r"|CancelledError",
        r"multiprocess reader raises|DataLoader worker\(\d+\) caught|(?:Papermill|Cell)ExecutionError",
        r"Caught \w+ in (?:DataLoader|replica|pin memory)|Caught exception in thread",
        # Launchers and servers
        r"ABORT!!!|terminate all the procs|Container failed|Pod failed|failed \(exitcode"
        r"|died, exit code",
        r"ChildFailedError|ProcessExitedException|terminated with the following error|Received sigquit",
        r"Engine(?:Core| core| process| loop)? (?:failed|initialization failed|has died|encountered)"
        r"|EngineDeadError",
        r"Task finished unexpectedly|Background loop has errored|WorkerProc (?:failed|init|hit)"
        r"|hit an exception",
        r"Exception in (?:ASGI|thread|callback|worker)|Exception on /|Internal Server Error|ExceptionGroup: ",
        r"gloo.*Connection (?:closed|reset) by peer|remote process exit",
        r"Server exited unexpectedly|Unable to start subprocesses|Error executing method \w+\. This might",
        # Builds and installers
        r"\b(?:src|CheckSymbolExists|CheckFunctionExists)\.c(?:xx)?:.*undefined reference",  # CMake's probes
        r"cannot find -lpthreads\b",
        r"ld returned \d|linker command failed|ninja: build stopped|LNK1120|error MSB\d"
        r"|Error compiling objects",
        r"Configuring incomplete|CMake Error at \S*_generated_|Build did NOT complete"
        r"|C\+\+ compilation of rule",
        r"BadExitStatusException|subprocess-exited-with-error|metadata-generation-failed"
        r"|legacy-install-failure",
        r"Failed building wheel|Could not build wheels|Command errored out"
        r"|[Cc]ommand .*failed with (?:exit|error)",
        r"AbnormalTerminationException|error occurred during the fetch of|ERROR: (?:Skipping|Analysis of)"
        r"|Execution failed for task|Failed to build ",
        r"=> ERROR \[|failed to solve: |docker build failed|npm ERR! (?:code|errno|Exit status|Failed at)",
        r"No matching distribution found|pip's dependency resolver",
        # Headings over the real message
        r"Original Traceback|Traceback \(most recent|[Ii]n (?:user|transformed|converted) code:"
        r"|Graph execution error",
        r"Invoke operator \w+ error|Operator \w+ raises an|\d root error\(s\) found|See console for info",
        # A toolkit gives up
        r"the conversion is aborted|Model is not supported yet|threw an exception|seems there's wrong exist",
        r"ONNX model is not valid|(?i:initi?alized? failed)|^\S+ Load model failed|Failed to initialize\W*$",
        r"Can't load (?:weights|tokenizer) for '[^']*'\.$|Failed importing \w+\. This likely"
        r"|'libpaddle' is not defined",
        r"Got Exception on main handler|An unexpected crash|Error caught! Exiting",
        # Signals that a process sends itself or its children
        r"Termination signal|SIGABRT \(@|signal 6: SIGABRT|Process abort signal|Fatal Python error: Aborted"
        r"|SignalInfo: ",
    ]
)
