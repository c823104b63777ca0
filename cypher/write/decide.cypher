// The quoted words are kept on the claim, because the passage may go while the decision stays.
// A correction links two claims: the old is `corrected_to` the new, which was accepted `by_correction`.
// The count of decisions tells an open review page that its queue is out of date.
MATCH (schema:Medkg {id: 'schema'})
SET schema.decisions = coalesce(schema.decisions, 0) + 1
WITH schema
UNWIND $rows AS row
MATCH (c:Claim {id: row.id})
USING INDEX c:Claim(id)
WITH c, row, c.verdict = row.decision.verdict AS stands, COLLECT {
  MATCH (c)-[e:EVIDENCE]->(p:Passage)
  WITH substring(p.text, e.start, e.end - e.start) AS quote, max(coalesce(e.score, 1.0)) AS score,
       min([p.id, e.start]) AS place
  RETURN quote ORDER BY score DESC, place LIMIT 5
} + COLLECT {
  MATCH (:Term {id: c.id})<-[m:MENTIONS]-(p:Passage)
  WITH m, p, CASE WHEN m.start > 80 THEN m.start - 80 ELSE 0 END AS from ORDER BY p.id, m.start LIMIT 1
  RETURN substring(p.text, from, m.end + 80 - from)
} AS quotes
SET c += row.decision,
    c.quotes = CASE WHEN row.decision.verdict IS NULL THEN null WHEN size(quotes) > 0 THEN quotes ELSE c.quotes END,
    c.corrected_to = coalesce(row.corrected_to, CASE WHEN stands THEN c.corrected_to END),
    c.by_correction = coalesce(row.by_correction, CASE WHEN stands OR row.corrected_to IS NOT NULL THEN c.by_correction END)
