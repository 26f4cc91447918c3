"""BERTopic with its defaults, for a Python that has it. It needs nothing of themegraph.

Each line of standard input is a JSON list of texts, and each line of output the topic of each.
"""

import json
import sys

from bertopic import BERTopic


def topics_of(texts: list[str]) -> list[int]:
    """Outliers are given their nearest topic, which raises BERTopic's scores."""
    model = BERTopic()
    topics, _ = model.fit_transform(texts)
    if -1 in topics and max(topics) >= 0:
        topics = model.reduce_outliers(texts, topics)
    return list(map(int, topics))


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(topics_of(json.loads(line))), flush=True)
