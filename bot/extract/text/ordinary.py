"""The literals that ordinary source is full of: places, settings, names and messages."""

from bot.extract.patterns import regex


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


EXTENSION = _any("""
    py ipynb txt log md jsonl? ya?ml toml cfg conf ini xml html [ct]sv xlsx? parquet pkl np[yz] h5 hdf5 keras
    pth? ckpt bin safetensors gguf onnx pb pbtxt tflite engine trt nb model params pd[a-z]{2,7} jpe?g png bmp
    gif tiff? webp pdf docx? tt[fc] wav mp[34] flac avi zip tar t?gz so dll exe sh cc? cpp cu h
""")
PATH = r"[^\x00-\x1f!\"#$%&':;<>?@\[\]^`{|}]*"
PLACE = regex(
    rf"(?:[~.]{{0,2}}|[A-Za-z]:)[/\\]{PATH}|{PATH}(?:[/\\]|\.(?i:{EXTENSION}))"
    rf"|[a-z][a-z0-9+]{{1,20}}://(?:[\w.-]{{0,64}}:?@)?[\w.-]*+(?::\d{{1,5}})?(?:/{PATH})?"
)
REPOSITORY = regex(r"[\w.-]{1,60}(?:/[\w.-]{1,100}){1,8}")
VERSION = regex(r"(?:[\w.-]{1,40}[<>=]=)?v?\d{1,4}(?:\.\d{1,4})+[a-z0-9.+-]{0,30}")
PLACEHOLDER = regex(r"(?i)(?:[a-z]{2,3}[_-])?x+|<[a-z _-]+>|your[ _-][a-z _-]+|empty|\$[A-Z_]+")

COMMON_WORD = _any("""
    true false none auto all default train test val valid validation eval predict infer mean same relu softmax
    sigmoid tanh adamw? accuracy loss nearest bilinear bicubic linear constant ignore nccl gloo spawn fork
    bool double half long onnx json rgba exec debug info images? labels? inputs? outputs? model data text
""")
SETTING = regex(
    r"(?i)/?(?:device:)?(?:cpu|cuda|[gnxt]pu|mlu|mps|xla|meta)(?::\d{0,2})?|\d{1,2}(?:, ?\d{1,2})*"
    r"|(?:torch\.)?(?:b?float|u?int|complex|fp|bf)\d{0,3}|utf-?(?:8|16)(?:-sig)?|gb\d{4,5}|latin-?1|ascii"
    r"|--?[a-z][a-z_-]{0,40}|__[a-z_]+__|[a-z]{0,8}(?:,[a-z]{1,8})?->[a-z]{0,8}|n[cdhw]{2,4}"
    rf"|(?:127\.0\.0\.1|localhost)(?::\d{{1,5}})?|{COMMON_WORD}"
)

# Calls whose first argument, and keywords whose value, is a name, a setting or a message.
CALL = _any(r"""
    get find findall pop setdefault getenv import_module try_import load_module __import__ print warn warning
    info debug exception error format split join replace startswith endswith encode decode einsum open load
    imread device set_device astype from_pretrained load_dataset pipeline Taskflow create_model get_variable
    create_pipeline get_layer get_tensor_by_name get_(?:in|out)put_\w+ add_argument name_scope variable_scope
    [A-Z]\w*(?:Error|Exception|Warning)
""")
KEYWORD = _any("""
    mode device device_map dtype type format encoding lang language task backend model arch version split
    padding activation optimizer loss metrics? monitor reduction strategy method precision providers? dir path
    (?<!user_)names? file filename desc help prompt text map_location return_tensors quantization
    implementation framework target source action libver
""")
BEFORE_A_NAME = regex(
    rf"(?:[\w\])]\[|\b{CALL} ?\( ?|\braise [\w.]+\(|\b(?:get|has|set)attr\([\w.]+, ?"
    rf"|(?<![a-z]){KEYWORD}[\"']? ?(?:==?|:) ?\[?)\s*$"
)
BEFORE_AN_ASSERTIONS_MESSAGE = regex(r"\bassert [^(]*(?:\([^()]*\)[^(]*){0,3}, ?$")
