"""Properties as format 10 wrote them. They depend on zlib's dictionaries, which must not change."""

from base64 import b64decode

from themegraph.model.concordance import Concordance
from themegraph.model.word_index import WordIndex
from themegraph_cypher.analyses import analysis_fields

ANALYSIS = (
    "eD8gRn1upZJNDsIgEEav0gOwKMpAOISHMNHEhaZJaeLCy8s4A51JoV24Zn4+5r3PHzhsWDddppTM8JietzS8r8t9zqt7"
    "hLA2P8tiurGEhkVyXh/ii8YdgsR9JdUecBV/W0hRGzrwt3pKjMYpK+T3BWA/ejhn4tImMNar3hKxagGn6GzUXdZSWw68"
    "4xtCZOO2J28ZCCFEcNpDRlBi/S59oCa2kDCmClNd5XlMjMY29f0CpyXhUQ=="
)
CONCORDANCE = (
    "AXg/o3gzJeuGiE5ekptfXLwkIz8nZWl5IlAhQtkRCQYcAO7WI2z1FqkW9RYIa8HOPMLCwNBgj+nYI4wMSCpBTgOpZGBA"
    "8fIRFkGgEMTlR3hA0qxAzAbEi4EBcoQHpAPEA2GEaWDvHmFhBgqCvQfRyQjkMgExAB/GRrM="
)
WORD_INDEX = (
    "AXg/mb4pVOuGmDh5iW9+cfHSjPwcoJryxJLUIqjpk5fkAiWWgCQg4kh6jzAzMjEsATnuCDMDAwPEVUeYmZgYUOw8wgB1"
    "4hE2FgZWIER23REGiMeO8ABNYGAEYiaQUWBnQsRYgXw2IIaZCfbgEQYArRNBeQ=="
)


def test_what_is_stored_can_still_be_read():
    assert analysis_fields(b64decode(ANALYSIS))["summary"][0]["text"] == "Moss holds water."
    assert Concordance.unpack(b64decode(CONCORDANCE)).sentence_end.tolist() == [17]
    assert WordIndex.unpack(b64decode(WORD_INDEX)).forms == ["Moss", "holds", "water"]
