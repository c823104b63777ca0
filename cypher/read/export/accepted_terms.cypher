MATCH (t:Term {status: 'accepted'})
WHERE $runs IS NULL OR any(run IN t.runs WHERE run IN $runs)
RETURN t.id AS id, t.name AS name, t.language AS language, t.variants AS variants,
       COLLECT {
         MATCH (t)-[r:DENOTES|IS_A]->(c:Concept)
         RETURN c {.id, .iri, .runs, type: type(r), status: r.status, names: [c.name] + coalesce(c.synonyms, [])}
         ORDER BY r.status = 'proposed', type(r), r.score DESC, c.id
       } AS links
ORDER BY id
