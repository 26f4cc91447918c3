"""Topic segments, keywords and summaries from word graphs."""
