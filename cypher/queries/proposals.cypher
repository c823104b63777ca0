// The best proposals that nobody has decided on, each with its id and its words.
// :param type => ''
// :param limit => 25
MATCH ()-[r]->()
WHERE r.score IS NOT NULL
// Keeps the other tests, which cost more, from an ontology's many edges.
WITH r SKIP 0
WHERE r.status = 'proposed' AND $type IN ['', type(r)]
WITH r ORDER BY r.score DESC, r.id
MATCH (c:Claim {id: r.id})
WHERE EXISTS { (c)-[:EVIDENCE]->() }
WITH r, c LIMIT toInteger($limit)
RETURN c.id AS id, c.head_name AS head, c.type AS relation, c.tail_name AS tail, round(r.score, 3) AS score,
       COLLECT {
         MATCH (c)-[e:EVIDENCE]->(p:Passage)
         RETURN substring(p.text, e.start, e.end - e.start) ORDER BY coalesce(e.score, 0) DESC, p.id, e.start LIMIT 1
       }[0] AS words
ORDER BY r.score DESC, id
