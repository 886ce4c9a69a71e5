"""python tests/llm/small_model.py OUT.gguf: SmolLM2-135M-Instruct in llama.cpp's format, for the heavy tests.

Needs `gguf` and `huggingface_hub`. llama.cpp's own converter would need PyTorch as well.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


def tensors(path):
    """The file is a JSON header and bfloat16 values, which are the upper halves of float32 ones."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, it in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + offset for offset in it["data_offsets"])
            halves = np.frombuffer(data[first:last], np.uint16)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(it["shape"])


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring rows, where Transformers rotates the two halves of a head."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def convert(folder, out):
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = tokenizer["model"]["vocab"], {it["content"] for it in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if it in special else gguf.TokenType.NORMAL for it in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in tensors(folder / "model.safetensors"):
        if (part := name.split(".")[-2]) in heads:
            weights = interleaved(weights, heads[part])
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(snapshot_download(NAME, allow_patterns=["*.json", "model.safetensors"])), sys.argv[1])
