"""Format 7: a Document's structure may hold `wrappings`, which an older themegraph cannot read.

No stored document has them, so nothing is rewritten.
"""

from themegraph_cypher.steps import Step

STEPS: list[Step] = []
