// Where the edge (h)-[r]->(t) lies.
r.id AS id, h.id AS head, type(r) AS type, t.id AS tail,
CASE WHEN h:Concept THEN 'Concept' WHEN h:Term THEN 'Term' WHEN h:Passage THEN 'Passage' ELSE 'Document' END AS head_label,
CASE WHEN t:Concept THEN 'Concept' WHEN t:Term THEN 'Term' WHEN t:Passage THEN 'Passage' ELSE 'Document' END AS tail_label
