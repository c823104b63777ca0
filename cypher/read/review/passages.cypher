UNWIND $ids AS id
MATCH (d:Document)-[:HAS_PASSAGE]->(p:Passage {id: id})
USING INDEX p:Passage(id)
RETURN p.id AS id, p.text AS text, p.language AS language, p.sentences AS sentences, d.name AS document,
       coalesce('PMID:' + d.pmid, d.key) AS key,
       CASE WHEN p:Article THEN p.name ELSE p.section END AS place
