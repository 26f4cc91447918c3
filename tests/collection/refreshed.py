"""A collection's topics through one refresh after another, with no server."""

from tests.collection.memory import collection_of, select
from tests.feedback import ids_by_subject
from themegraph.collection.questions import topics as questions
from themegraph.collection.steering.edits import with_edit
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.joining import Joining, joined_topics
from themegraph.collection.steering.refresh import Steering, next_topics
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.leiden import leiden_in_memory
from themegraph.model.codebook import Codebook
from themegraph.model.questions.topics import TopicEdit


class Refreshed:
    """What the store keeps between refreshes, packed and unpacked as it is there."""

    def __init__(self, records, **steering):
        self.found, self.history, self.edits = TopicSet(), History(), {}
        self.refresh(records, **steering)

    def refresh(self, records=None, granularity=0, codes=(), meaning=True):
        if records is not None:
            self.contents = collection_of(*records, meaning=meaning)
        encoder = self.contents.passages.encoder
        steering = Steering(granularity, "auto", Codebook.of([*codes]), self.edits, encoder)
        found, joining = next_topics(
            self.contents, steering, self.found, self.history, leiden_in_memory
        )
        self.joining = joining and Joining.unpack(joining.pack())
        self.found = TopicSet.unpack(found.pack())
        self.history = History.unpack(self.history.after(steering.setting, found).pack())
        return self

    def join(self, contents):
        """Whether the change was small enough."""
        if joined := joined_topics(contents, self.found, self.joining):
            self.contents, (self.found, self.joining) = contents, joined
        return bool(joined)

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
