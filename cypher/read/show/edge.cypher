// An edge with no Claim has no index to be found by.
MATCH (h)-[r {id: $id}]->(t)
RETURN <parts/shown_edge>
