# One image for all four parts: docker-compose.yml chooses each with `themegraph run PART`.
FROM python:3.11-slim

ENV THEMEGRAPH_HOME=/var/lib/themegraph \
    THEMEGRAPH_CACHE=/var/cache/themegraph \
    PYTHONUNBUFFERED=1

# A new volume takes its owner and mode from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home themegraph \
    && install -d -m 700 -o themegraph -g themegraph \
        "$THEMEGRAPH_HOME" "$THEMEGRAPH_HOME/neo4j" "$THEMEGRAPH_CACHE"

COPY . /usr/src/themegraph
RUN pip install --no-cache-dir --constraint /usr/src/themegraph/constraints.txt /usr/src/themegraph

USER themegraph
WORKDIR /home/themegraph

# With Java, Neo4j, Redis and the models in the image, no container needs the internet.
RUN themegraph fetch && rm -rf "$THEMEGRAPH_CACHE/packages" "$THEMEGRAPH_CACHE/indexes"

CMD ["themegraph", "run", "api"]
