// What a review puts first: the best evidence with the spans that were found together with it, and what people marked.
MATCH (c:Claim {id: $id})-[e:EVIDENCE]->(p:Passage)<-[:HAS_PASSAGE]-(d:Document)
USING INDEX c:Claim(id)
WITH e, p, d ORDER BY coalesce(e.score, 1.0) DESC, p.id, e.start
WITH collect({e: e, passage: p.id, document: d.id}) AS found
UNWIND found AS one
WITH one, found[0] AS first
WHERE one.e = first.e OR one.e.run = 'review'
   OR (one.document = first.document AND one.e.run = first.e.run AND one.e.score = first.e.score)
RETURN DISTINCT one.passage AS passage, one.e.start AS start, one.e.end AS end
