MATCH (h)-[r:!(MENTIONS|EVIDENCE|HAS_PASSAGE)]->(t)
WHERE $id IN r.runs
WITH h, r, t ORDER BY coalesce(r.score, 1.0) DESC, r.id LIMIT $limit
RETURN <parts/shown_edge>
