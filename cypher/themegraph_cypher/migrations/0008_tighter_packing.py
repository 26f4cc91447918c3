"""Format 8: packed properties may use zlib's dictionaries, which an older themegraph cannot read.

What is stored is read as it is, so nothing is rewritten.
"""

from themegraph_cypher.steps import Step

STEPS: list[Step] = []
