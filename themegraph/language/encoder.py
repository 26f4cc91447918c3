"""A spaCy tagger's own weights, run on ONNX Runtime at many times spaCy's speed.

The network is an embedding of each word's features, residual maxout layers that look one token to
each side, and a linear layer for each component that reads them. The embedding needs no context,
so it is computed once a word.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from themegraph.arrays import Floats, Ints, Table, on_one_thread
from themegraph.language.onnx_graph import OnnxGraph

TOKENS_A_CALL = 512  # keeps a call's activations in the processor's cache
# Weights use 7 bits, not 8, because processors without VNNI would saturate and tag differently.
_LARGEST_WEIGHT = 63
_FEW_LABELS = 100  # scoring so few costs too little to be worth rounding to integers
_EPSILON = 1e-8  # thinc's, in layer normalisation
_MIXERS = np.random.default_rng(0).integers(2**62, size=8, dtype=np.uint64) * 2 + 1
"""A word's features times these give one key."""

Layer = Model[Any, Any]


class Encoder:
    """A spaCy pipeline's tagging network, rebuilt on ONNX Runtime from its own weights."""

    def __init__(self, nlp: Language, components: Sequence[str]) -> None:
        """`components` names those whose labels are wanted, such as the tagger."""
        tok2vec, *heads = (nlp.get_pipe(name).model for name in ("tok2vec", *components))  # type: ignore[attr-defined]
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self._features = list(_layers(embed, "extract_features")[0].attrs["columns"])
        if _layers(embed, "static_vectors"):
            self._features.append("ORTH")
        self._reach = len(_layers(encode, "maxout"))  # tokens seen to each side
        self._embed = Embedding(embed, nlp.vocab.vectors)
        self._tag = _tagging_network(encode, [head.get_ref("softmax") for head in heads])
        self._row_of: dict[int, int] = {}
        self._vectors = Table(np.zeros((1, embed.get_dim("nO")), np.float32))  # row 0 is padding

    def rows(self, doc: Doc) -> Ints:
        """Each token's row in the table of embeddings, which grows by the words that are new."""
        features = doc.to_array(self._features)
        known, row_of = len(self._row_of), self._row_of
        keys = (features @ _MIXERS[: len(self._features)]).tolist()
        rows = np.array([row_of.setdefault(key, len(row_of) + 1) for key in keys])
        if new := len(row_of) - known:
            batch = np.zeros((new, len(self._features)), np.uint64)
            batch[rows[rows > known] - known - 1] = features[rows > known]
            self._vectors.extend(self._embed(batch))
        return rows

    def tags(self, rows: Ints) -> Ints:
        """Each token's labels as one number, in which each component has a digit.

        The base of a digit is that component's number of labels. The first has the highest place.
        """
        padded = np.zeros(len(rows) + 2 * self._reach, np.intp)
        padded[self._reach : self._reach + len(rows)] = rows
        labels = np.zeros(len(rows), np.intp)
        for at in range(0, len(rows), TOKENS_A_CALL):
            x = self._vectors.rows.take(padded[at : at + TOKENS_A_CALL + 2 * self._reach], 0)
            own = labels[at : at + TOKENS_A_CALL]
            for scores in self._tag.run(None, {"x": x}):
                own[:] = own * scores.shape[1] + scores.argmax(axis=1)
        return labels


class Embedding:
    """thinc's hashed embeddings and the maxout layer over them, with their product taken once.

    Each feature picks four rows of its own table, and a word's static vector, if the pipeline has
    such, picks one. So a word's scores are a sum of rows.
    """

    @on_one_thread()
    def __init__(self, embed: Layer, vectors: Any) -> None:
        (maxout,), (norm,) = _layers(embed, "maxout"), _layers(embed, "layernorm")
        hashed = _layers(embed, "hashembed")
        weights, self._bias = _weights_by_piece(maxout)
        tables = [np.asarray(layer.get_param("E"), np.float64) for layer in hashed]
        static = _layers(embed, "static_vectors")
        own_weights = np.split(weights, len(hashed) + len(static))
        products = list(map(np.matmul, tables, own_weights))
        for layer in static:  # a row of zeros comes first, for the words that have no vector
            projected = vectors.data @ layer.get_param("W").T @ own_weights[-1]
            products += [np.zeros_like(projected[:1]), projected]
        self._table = np.concatenate(products, dtype=np.float32)
        self._no_vector = sum(map(len, tables))
        # As sorted arrays, these take a tenth of the memory that spaCy's dictionary does.
        row_of = vectors.key2row if static else {}
        keys = np.fromiter(row_of, np.uint64)
        order = keys.argsort()
        self._vector_keys = keys[order]
        self._vector_rows = np.fromiter(row_of.values(), np.uint32)[order] + self._no_vector + 1
        self._sizes = np.repeat([len(table) for table in tables], 4).astype(np.uint32)
        self._offsets = np.repeat(np.cumsum([0, *map(len, tables[:-1])]), 4).astype(np.uint32)
        self._seeds = [layer.attrs["seed"] for layer in hashed]
        self._gain, self._shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))
        self._ops: Any = embed.ops

    def __call__(self, features: NDArray[Any]) -> Floats:
        """Return the embedding of each word, given a row of its attributes."""
        hashes = np.concatenate(list(map(self._ops.hash, features.T.copy(), self._seeds)), axis=1)
        rows = hashes % self._sizes + self._offsets
        if len(self._vector_keys):
            place = self._vector_keys.searchsorted(features[:, -1]) % len(self._vector_keys)
            has_one = self._vector_keys[place] == features[:, -1]
            vector = np.where(has_one, self._vector_rows[place], self._no_vector)
            rows = np.column_stack([rows, vector])
        scores = self._ops.gather_add(self._table, rows) + self._bias
        width = len(self._gain)
        best = scores.reshape(len(scores), -1, width).max(axis=1)
        best -= best.sum(axis=1, keepdims=True) / width
        deviation = np.sqrt((best * best).sum(axis=1, keepdims=True) / width + _EPSILON)
        vectors: Floats = best / deviation * self._gain + self._shift
        return vectors


def _layers(model: Layer, name: str) -> list[Layer]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _tagging_network(encode: Layer, heads: list[Layer]) -> onnxruntime.InferenceSession:
    """Each layer drops the first and the last token, whose neighbour it cannot see."""
    graph, x = OnnxGraph(), "x"
    for maxout, norm in zip(_layers(encode, "maxout"), _layers(encode, "layernorm"), strict=True):
        scores = _window_product(graph, x, *_weights_by_piece(maxout))
        x = graph.add("Add", graph.rows(x, 1, -1), _best_piece(graph, scores, maxout, norm))
    return graph.session([_label_scores(graph, x, head) for head in heads])


def _label_scores(graph: OnnxGraph, x: str, head: Layer) -> Any:
    weights, bias = np.asarray(head.get_param("W")), np.asarray(head.get_param("b"))
    if len(bias) <= _FEW_LABELS:
        return graph.add("Gemm", x, weights, bias, transB=1)
    whole, scale, zero = graph.add("DynamicQuantizeLinear", x, outputs=3)
    return _integer_product(graph, whole, scale, zero, weights.T, bias)


def _weights_by_piece(maxout: Layer) -> tuple[Floats, Floats]:
    """A maxout layer's weights and bias, with each piece's outputs side by side."""
    weights, bias = np.asarray(maxout.get_param("W")), np.asarray(maxout.get_param("b"))
    return weights.transpose(2, 1, 0).reshape(-1, bias.size), bias.T.ravel()


def _window_product(graph: OnnxGraph, x: str, weights: Floats, bias: Floats) -> Any:
    """Each token beside its two neighbours, times the weights, in 8-bit integers."""
    whole, scale, zero = graph.add("DynamicQuantizeLinear", x, outputs=3)
    sides = [graph.rows(whole, *span) for span in ((0, -2), (1, -1), (2, 2**31))]
    return _integer_product(graph, graph.add("Concat", *sides, axis=1), scale, zero, weights, bias)


def _integer_product(
    graph: OnnxGraph, whole: str, scale: str, zero: str, weights: Floats, bias: Floats
) -> Any:
    steps = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT
    factors = whole, np.rint(weights / steps).astype(np.int8)
    return graph.add(
        "MatMulIntegerToFloat", *factors, scale, steps, zero, "", bias, domain="com.microsoft"
    )


def _best_piece(graph: OnnxGraph, scores: str, maxout: Layer, norm: Layer) -> Any:
    by_piece = graph.add("Reshape", scores, [-1, maxout.get_dim("nP"), maxout.get_dim("nO")])
    best = graph.add("ReduceMax", by_piece, axes=[1], keepdims=0)
    gain, shift = norm.get_param("G"), norm.get_param("b")
    return graph.add("LayerNormalization", best, gain, shift, epsilon=_EPSILON)
