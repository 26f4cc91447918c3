// ThemeRank: a word's in-strength, the sum of the weights that flow into it.
UNWIND $words AS id
MATCH (word:Word) WHERE elementId(word) = id
CALL (word) {
  MATCH (word)<-[flow:THEME_FLOWS]-()
  RETURN toFloat(sum(flow.weight)) AS themerank
}
RETURN collect(themerank) AS themerank
