// The edges that a method proposed, even if an ontology states them too. A DENOTES with no score is a plain name match.
// They come in few rows, which the driver reads fastest.
MATCH (h)-[r:<types>]->(t)
WHERE r.runs IS NOT NULL AND (r.score IS NOT NULL OR (r.status <> 'asserted' AND type(r) <> 'DENOTES'))
WITH <parts/edge_ends>, r, h, t
RETURN type, r.runs AS runs, r.status = 'asserted' AS known, head_label, tail_label,
       collect([id, head, tail, h.name, t.name, r.score, r.sources]) AS edges
