// An edge with no evidence and no decision has no Claim, and only a scan finds it.
MATCH (h)-[r]->(t)
WHERE r.id IN $ids AND r.runs IS NOT NULL
RETURN <parts/edge_ends>, h.name AS head_name, t.name AS tail_name
