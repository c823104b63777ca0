CYPHER replan=skip
UNWIND $ids AS node
MATCH (n:<label> {id: node})-[r]-()
USING INDEX n:<label>(id)
WHERE r.runs IS NOT NULL AND r.status IS NOT NULL
WITH DISTINCT r, startNode(r) AS h, endNode(r) AS t
RETURN <parts/edge_ends>
