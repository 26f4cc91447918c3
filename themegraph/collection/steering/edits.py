"""Users' edits to topics. They are kept apart from what was found, so each can be undone."""

from collections.abc import Iterator, Mapping

from themegraph.collection.steering.topic_set import TopicSet
from themegraph.errors import InputError, NotFoundError
from themegraph.model.questions.topics import EditedTopic, TopicEdit

Edits = Mapping[int, TopicEdit]
"""By a topic's id. One whose topic has gone waits, in case that comes back."""

UNEDITED = TopicEdit()


def with_edit(edits: Edits, found: TopicSet, topic: int, change: TopicEdit) -> Edits:
    """Return the edits with the given fields of one more change, or say why it cannot be made."""
    if topic not in found.by_id and topic not in edits:
        raise no_such_topic(topic)
    if change.merged_into is not None:
        _check_merge(edits, found, topic, change.merged_into)
    edit = edits.get(topic, UNEDITED).model_copy(update=change.model_dump(exclude_unset=True))
    return {own: one for own, one in {**edits, topic: edit}.items() if one != UNEDITED}


def described(edits: Edits, found: TopicSet, topic: int) -> EditedTopic:
    """Return all that has been changed about a topic."""
    label = found.by_id[topic].label if topic in found.by_id else None
    return EditedTopic(id=topic, found_label=label, **edits.get(topic, UNEDITED).model_dump())


def merges(edits: Edits, topic: int) -> Iterator[int]:
    """Yield a topic, the one that it was merged into, the one that that was, and so on."""
    following: int | None = topic
    while following is not None:
        yield following
        following = edits.get(following, UNEDITED).merged_into


def touched(edits: Edits) -> set[int]:
    """Return the topics that have been edited, or that another was merged into."""
    return {own for topic in edits for own in merges(edits, topic)}


def no_such_topic(topic: int) -> NotFoundError:
    """Make the error for an id that no topic has."""
    return NotFoundError("topic_not_found", f"There is no topic {topic} here. List the topics.")


def _check_merge(edits: Edits, found: TopicSet, topic: int, target: int) -> None:
    for own in (topic, target):
        if own not in found.by_id:
            raise no_such_topic(own)
    chain = list(merges(edits, target))
    if topic == target:
        reason = "Choose another topic."
    elif found.by_id[topic].level != found.by_id[target].level:
        reason = "They are at different levels."
    elif topic in chain:
        reason = f"Topic {target} has been merged into it. Undo that first."
    elif any(edits.get(own, UNEDITED).hidden for own in chain):
        reason = f"Topic {target} is hidden. Show it first."
    else:
        return
    raise InputError("invalid_merge", f"Topic {topic} cannot be merged into {target}. {reason}")
