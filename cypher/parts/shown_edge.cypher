// The edge (h)-[r]->(t), as `kg show` prints it.
type(r) AS type, properties(r) AS edge, h {.id, .name} AS head, t {.id, .name} AS tail
