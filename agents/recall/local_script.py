"""A local embedding model, run as a program: a JSON list of texts in on each line, their vectors out.

As a process of its own it keeps ONNX Runtime's memory and a long download out of the bot. Its first line is null once
the model is loaded, or else a string that says why it is not.
"""

import json
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

MAX_TOKENS = 256
MODEL_FILES = ("onnx/model.onnx", "model.onnx")


def _file(model: str, *names: str) -> str:
    """The path of a model's file: in a folder, in the Hugging Face cache, or else downloaded."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    folder = Path(model).expanduser()
    if folder.is_dir():
        return str(next((folder / name for name in names if (folder / name).is_file()), folder / names[0]))
    cached = try_to_load_from_cache(model, names[0])
    return cached if isinstance(cached, str) else str(hf_hub_download(model, names[0]))


def _load(model: str) -> Callable[[list[str]], Any]:
    import numpy
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(_file(model, "tokenizer.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are for the bot
    session = onnxruntime.InferenceSession(_file(model, *MODEL_FILES), options, providers=["CPUExecutionProvider"])
    wanted = [each.name for each in session.get_inputs()]

    def embed(text: str) -> Any:
        encoding = tokenizer.encode(text)
        ids = [id_ for id_, is_real in zip(encoding.ids, encoding.attention_mask, strict=True) if is_real]
        row = numpy.array([ids if len(ids) <= MAX_TOKENS else ids[: MAX_TOKENS - 1] + ids[-1:]], dtype=numpy.int64)
        inputs = {"input_ids": row, "attention_mask": numpy.ones_like(row), "token_type_ids": numpy.zeros_like(row)}
        return session.run(None, {name: inputs[name] for name in wanted})[0][0].mean(axis=0).tolist()

    return lambda texts: [embed(text) for text in texts]


def main(model: str) -> None:
    def answer(value: object) -> None:
        print(json.dumps(value), flush=True)

    if not all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers"))):
        return answer("It needs Keepword's extra `embeddings`, which is not installed.")
    try:
        embed = _load(model)
    except (ImportError, AttributeError, TypeError) as error:  # a library has changed, so the setting is not to blame
        return answer(f"Keepword's extra `embeddings` does not work, so install it again: {error!r:.200}")
    except Exception as error:
        reason = str(error).strip().partition("\n")[0][:200]
        return answer(f"It must name a model or folder with tokenizer.json and {MODEL_FILES[0]}. {reason}")
    answer(None)
    for line in sys.stdin:
        answer(embed(json.loads(line)))
    return None


if __name__ == "__main__":
    main(sys.argv[1])
