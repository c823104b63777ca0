MATCH (h:<head> {id: $head})-[r {id: $id}]->(t)
RETURN <parts/shown_edge>
