MATCH (h)-[r:<types>]->(t)
// Keeps the filter apart. Given many types, Neo4j would filter each and merge them, which takes longer than the export.
WITH * SKIP 0
WHERE r.runs IS NOT NULL AND r.status IN $statuses
  AND ($runs IS NULL OR any(run IN r.runs WHERE run IN $runs) OR r.id IN $corrections)
  AND NOT (h:Term AND h.status = 'rejected') AND NOT (t:Term AND t.status = 'rejected')
OPTIONAL MATCH (c:Claim {id: r.id})
WITH <parts/edge_ends>, h, r, t, c
RETURN [head, h.iri, head_label] AS head, type, [tail, t.iri, tail_label] AS tail, properties(r) AS properties,
       CASE WHEN c IS NOT NULL THEN c {
         .verdict, .who, .when, .why, .quotes, .corrections, best_quote: c.quotes[0],
         evidence: COLLECT {
           MATCH (c)-[e:EVIDENCE]->(p:Passage)<-[:HAS_PASSAGE]-(d:Document)
           WHERE $runs IS NULL OR e.run IN $runs OR e.run = 'review'
           RETURN e {.run, .score, .start, .end, passage: p.id, words: substring(p.text, e.start, e.end - e.start),
                     document: d.id, key: d.key, pmid: d.pmid, doi: d.doi}
           ORDER BY p.id, e.start, e.end, e.run
         }
       } END AS claim
