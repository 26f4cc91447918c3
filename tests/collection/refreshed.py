"""A collection's topics through one refresh after another, with no server."""

from tests.collection.memory import collection_of, select
from tests.feedback import ids_by_subject
from themegraph.collection.questions import topics as questions
from themegraph.collection.steering.edits import with_edit
from themegraph.collection.steering.encoding import StoredVectors, add_vectors, cuts_of, records_of
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.refresh import EncodedDocument, Steering, next_topics
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.leiden import leiden_in_memory
from themegraph.meaning.encoder import chosen_encoder
from themegraph.model.codebook import Codebook
from themegraph.model.questions.topics import TopicEdit


class Refreshed:
    """What the store keeps between refreshes, packed and unpacked as it is there."""

    def __init__(self, records, **steering):
        self.found, self.history, self.edits, self.vectors = TopicSet(), History(), {}, {}
        self.refresh(records, **steering)

    def refresh(self, records=None, granularity=0, codes=()):
        if records is not None:
            self.contents = collection_of(*records)
        encoder, documents = chosen_encoder(), []
        for document in self.contents.read(self.contents.catalog.ids).values():
            add_vectors(self.vectors, cuts := cuts_of(document), encoder.encode, lambda: True)
            vectors = StoredVectors.of(passages := records_of(cuts), self.vectors).vectors
            documents.append(EncodedDocument(passages.tobytes(), vectors))
        steering = Steering(granularity, "auto", Codebook.of([*codes]), self.edits, encoder)
        found = next_topics(
            self.contents, documents, steering, self.found, self.history, leiden_in_memory
        )
        self.found = TopicSet.unpack(found.pack())
        self.history = History.unpack(self.history.after(steering.setting, found).pack())
        return self

    def edit(self, topic, **change):
        self.edits = with_edit(self.edits, self.found, topic, TopicEdit(**change))

    @property
    def view(self):
        return TopicView(self.found, self.edits, self.contents.catalog)

    def topics(self, level=0):
        selection, view = select(self.contents), self.view
        sizes = questions.topic_sizes(view, selection.chosen, level)
        return questions.described_topics(selection, view, sizes)

    def ids(self):
        return ids_by_subject(self.topics())
