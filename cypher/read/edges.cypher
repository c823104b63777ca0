MATCH (h)-[r:<types>]->(t)
WHERE r.runs IS NOT NULL AND ($run IS NULL OR $run IN r.runs)
RETURN <parts/edge_ends>, properties(r) AS edge
