"""The encoder that `THEMEGRAPH_ENCODER` names, run on ONNX Runtime."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from themegraph.errors import InputError
from themegraph.language.frequencies import common_words
from themegraph.runtime.downloads import has_hub_files, hub_files
from themegraph.runtime.encoder_files import NETWORK, TOKENIZER, digests_of
from themegraph.runtime.settings import DEFAULT_ENCODER, load_settings

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

Vectors = NDArray[np.int8]
"""One row a text. Only a row's direction has meaning: each is scaled to fill the range of int8."""

OTHER_NETWORKS = ("onnx/model.onnx", "model.onnx")  # where exporting tools put it in a folder
MOST_TOKENS = 256  # the default model was trained on no more, and a passage is about as long
MOST_CHARACTERS = 20 * MOST_TOKENS  # the rest would be tokenized only to be cut off
TEXTS_A_TASK = 32


class SentenceEncoder:
    """Turns texts into vectors that are alike where the texts mean alike.

    Making one costs nothing. Its files are fetched and loaded when they are first needed, which
    raises UnavailableError if they are neither in the cache nor to be had from the hub.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        """A model on Hugging Face, or a folder. Vectors of different names cannot be compared."""

    def fetch(self) -> Path:
        """Return the folder that holds the model, after downloading it if need be."""
        if self.name == DEFAULT_ENCODER:
            return hub_files(self.name, digests_of(self.name))
        if (folder := Path(self.name).expanduser()).is_dir():
            return folder
        if self.name.count("/") != 1 or self.name.startswith(("/", ".", "~")):
            raise self._unusable("There is no such folder")
        return hub_files(self.name, digests_of(self.name))

    def is_fetched(self) -> bool:
        """Say whether the model is on this machine, without fetching it."""
        is_folder = Path(self.name).expanduser().is_dir()
        return is_folder or has_hub_files(self.name, digests_of(self.name))

    def knows(self, language: str) -> bool:
        """Say whether the model reads this language.

        The default model reads English. Another is taken to read a language if its vocabulary has
        most of that language's common words whole.
        """
        if self.name == DEFAULT_ENCODER:
            return language == "en"
        words = common_words(language)[0]
        whole = {piece.lstrip("▁Ġ").lower() for piece in self._tokenizer.get_vocab()}
        return 2 * len(whole.intersection(words)) > len(words)

    def suits(self, size_by_language: Mapping[str, int]) -> bool:
        """Say whether most of a collection, counted in words or characters, is text it reads."""
        known = sum(size for language, size in size_by_language.items() if self.knows(language))
        return 2 * known > sum(size_by_language.values())

    def encode(self, texts: Sequence[str], threads: int = 1) -> Vectors:
        """Return a vector for each of these texts, of which there must be at least one."""
        return np.stack(list(self.vectors(texts, threads)))

    def vectors(self, texts: Sequence[str], threads: int = 1) -> Iterator[Vectors]:
        """Yield the rows of `encode` as they are ready, so that progress can be shown."""
        tokenizer, network = self._tokenizer, self._network
        if threads == 1:  # A thread of its own would cost a short text as much again.
            yield from _encoded(tokenizer, network, texts)
            return
        tasks = (texts[at : at + TEXTS_A_TASK] for at in range(0, len(texts), TEXTS_A_TASK))
        pool = ThreadPoolExecutor(threads)
        try:
            for rows in pool.map(lambda task: list(_encoded(tokenizer, network, task)), tasks):
                yield from rows
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _tokenizer(self) -> "CompiledTokenizer":
        from tokenizers import Tokenizer, Truncation

        path = self._file(TOKENIZER)
        try:
            tokenizer = Tokenizer.from_file(path)
            tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
            return tokenizer.compile()
        except (OSError, ValueError) as error:
            raise self._unusable(f"{path} cannot be read ({error})") from error

    @cached_property
    def _network(self) -> "InferenceSession":
        import onnxruntime

        path = self._file(NETWORK, *OTHER_NETWORKS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts run in parallel, not their layers
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no base of their own
            raise self._unusable(f"{path} cannot be read ({error})") from error

    def _file(self, *choices: str) -> Path:
        folder = self.fetch()
        for choice in choices:
            if (folder / choice).is_file():
                return folder / choice
        raise self._unusable(f"It has no {' or '.join(choices)}")

    def _unusable(self, reason: str) -> InputError:
        return InputError(
            "invalid_setting",
            f"The encoder {self.name} cannot be used. {reason}. Set THEMEGRAPH_ENCODER to a model "
            f"such as {DEFAULT_ENCODER}, to a folder that holds one, or to none.",
        )


def chosen_encoder() -> SentenceEncoder | None:
    """Return the encoder of the settings, or None if they ask for words alone."""
    name = load_settings().encoder
    return None if name.lower() == "none" else encoder_named(name)


@cache
def encoder_named(name: str) -> SentenceEncoder:
    """Return the one encoder of this name that a process needs."""
    return SentenceEncoder(name)


def _encoded(
    tokenizer: "CompiledTokenizer", network: "InferenceSession", texts: Sequence[str]
) -> Iterator[Vectors]:
    """Each text runs alone: an int8 network scales its numbers by the largest in the batch."""
    wanted = [feed.name for feed in network.get_inputs()]
    for text in texts:
        ids = np.array([tokenizer.encode(text[:MOST_CHARACTERS]).ids], np.int64)
        feeds = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        by_token = network.run(None, {name: feeds[name] for name in wanted})[0][0]
        mean = by_token.mean(axis=0)
        yield np.rint(mean * (127 / np.abs(mean).max())).astype(np.int8)
