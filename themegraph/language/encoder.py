"""A spaCy tagger's own weights, run on ONNX Runtime at many times spaCy's speed.

The network is an embedding of each word's features, residual maxout layers that look one token to
each side, and a linear layer. The embedding needs no context, so it is computed once a word.
"""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from themegraph.arrays import Floats, Ints, Table

TOKENS_A_CALL = 512  # keeps a call's activations in the processor's cache
# Weights use 7 bits, not 8, because processors without VNNI would saturate and tag differently.
_LARGEST_WEIGHT = 63
_SMALLEST_BATCH = 4  # below this ONNX Runtime takes another route, and rounds differently
_MIXERS = (
    np.random.default_rng(0).integers(2**62, size=8, dtype=np.uint64) * 2 + 1
)  # one key of six

Layer = Model[Any, Any]


class Encoder:
    def __init__(self, nlp: Language) -> None:
        tok2vec, tagger = (nlp.get_pipe(name).model for name in ("tok2vec", "tagger"))  # type: ignore[attr-defined]
        embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self._features = _layers(embed, "extract_features")[0].attrs["columns"]
        self._hashed = [
            (part.get_param("E"), part.attrs["seed"]) for part in _layers(embed, "hashembed")
        ]
        self._ops = embed.ops
        self._reach = len(_layers(encode, "maxout"))  # tokens seen to each side
        self._embed = _embedding_network(embed)
        self._tag = _tagging_network(encode, tagger.get_ref("softmax"))
        self._row_of: dict[int, int] = {}
        self._vectors = Table(np.zeros((1, embed.get_dim("nO")), np.float32))  # row 0 is padding

    def rows(self, doc: Doc) -> Ints:
        """Each token's row in the table of embeddings, which grows by the words that are new."""
        features = doc.to_array(self._features)
        known, row_of = len(self._row_of), self._row_of
        keys = (features @ _MIXERS[: len(self._features)]).tolist()
        rows = np.array([row_of.setdefault(key, len(row_of) + 1) for key in keys])
        if new := len(row_of) - known:
            batch = np.zeros((max(new, _SMALLEST_BATCH), len(self._features)), np.uint64)
            batch[rows[rows > known] - known - 1] = features[rows > known]
            self._vectors.extend(self._embedded(batch)[:new])
        return rows

    def tags(self, rows: Ints) -> Ints:
        """Each token's tag, as an index into the tagger's labels."""
        padding = np.zeros(self._reach, np.intp)
        padded, span = np.concatenate([padding, rows, padding]), TOKENS_A_CALL + 2 * self._reach
        return np.concatenate(
            [
                self._tag.run(None, {"x": self._vectors.rows.take(padded[at : at + span], 0)})[0]
                for at in range(0, len(rows), TOKENS_A_CALL)
            ]
        )

    def _embedded(self, features: NDArray[np.uint64]) -> Floats:
        """What thinc's HashEmbed does: each feature is the sum of four rows that its hash picks."""
        parts = [
            self._ops.gather_add(table, self._ops.hash(column, seed) % len(table))
            for (table, seed), column in zip(self._hashed, features.T.copy(), strict=True)
        ]
        vectors: Floats = self._embed.run(None, {"x": np.concatenate(parts, axis=1)})[0]
        return vectors


def _layers(model: Layer, name: str) -> list[Layer]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _embedding_network(embed: Layer) -> onnxruntime.InferenceSession:
    graph = _Graph()
    (maxout,), (norm,) = _layers(embed, "maxout"), _layers(embed, "layernorm")
    scores = graph.add("Gemm", "x", *_weights_by_piece(maxout))
    return graph.session(graph.best_piece(scores, maxout, norm), TensorProto.FLOAT)


def _tagging_network(encode: Layer, softmax: Layer) -> onnxruntime.InferenceSession:
    """Each layer drops the first and the last token, whose neighbour it cannot see."""
    graph, x = _Graph(), "x"
    for maxout, norm in zip(_layers(encode, "maxout"), _layers(encode, "layernorm"), strict=True):
        scores = graph.window_product(x, *_weights_by_piece(maxout))
        x = graph.add("Add", graph.rows(x, 1, -1), graph.best_piece(scores, maxout, norm))
    scores = graph.add("Gemm", x, softmax.get_param("W"), softmax.get_param("b"), transB=1)
    return graph.session(graph.add("ArgMax", scores, axis=1, keepdims=0), TensorProto.INT64)


def _weights_by_piece(maxout: Layer) -> tuple[Floats, Floats]:
    """A maxout layer's weights and bias, with each piece's outputs side by side."""
    weights, bias = np.asarray(maxout.get_param("W")), np.asarray(maxout.get_param("b"))
    return weights.transpose(2, 1, 0).reshape(-1, bias.size), bias.T.ravel()


class _Graph:
    """An ONNX graph from the input `x`. Each method adds nodes and returns their output's name."""

    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: object, outputs: int = 1, **attributes: Any) -> Any:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        results = [f"value{len(self._nodes)}.{number}" for number in range(outputs)]
        self._nodes.append(helper.make_node(operator, names, results, **attributes))
        return results if outputs > 1 else results[0]

    def rows(self, x: str, start: int, end: int) -> Any:
        return self.add("Slice", x, [start], [end], [0])

    def window_product(self, x: str, weights: Floats, bias: Floats) -> Any:
        """Each token beside its two neighbours, times the weights, in 8-bit integers."""
        whole, scale, zero = self.add("DynamicQuantizeLinear", x, outputs=3)
        sides = [self.rows(whole, *span) for span in ((0, -2), (1, -1), (2, 2**31))]
        steps = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT
        factors = self.add("Concat", *sides, axis=1), np.rint(weights / steps).astype(np.int8)
        return self.add(
            "MatMulIntegerToFloat", *factors, scale, steps, zero, "", bias, domain="com.microsoft"
        )

    def best_piece(self, scores: str, maxout: Layer, norm: Layer) -> Any:
        by_piece = self.add("Reshape", scores, [-1, maxout.get_dim("nP"), maxout.get_dim("nO")])
        best = self.add("ReduceMax", by_piece, axes=[1], keepdims=0)
        gain, shift = norm.get_param("G"), norm.get_param("b")
        return self.add("LayerNormalization", best, gain, shift, epsilon=1e-8)

    def session(self, output: str, kind: int) -> onnxruntime.InferenceSession:
        inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, None])]
        outputs = [helper.make_tensor_value_info(output, kind, None)]
        model = helper.make_model(
            helper.make_graph(self._nodes, "tagger", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
            ir_version=9,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # documents run in parallel, not their layers
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def _constant(self, value: object) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
