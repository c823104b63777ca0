// The heads of the accepted claims that an ontology has as edges of its own, whose status stays 'asserted'.
MATCH (c:Claim {verdict: 'accepted'})
WHERE $types = [] OR c.type IN $types
MATCH (h:Concept {id: c.head})-[r]->(:Concept {id: c.tail})
WHERE r.id = c.id AND r.status = 'asserted' AND any(run IN r.runs WHERE run IN $imports)
  AND ($runs IS NULL OR any(run IN r.runs WHERE run IN $runs))
RETURN h.runs AS runs
