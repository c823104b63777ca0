// What may be affected when a body part, given by name or id, is injured: its parts, its wholes, its neighbours and their parts.
// :param name => 'rib'
// :param min_score => 0.1
// PART_OF and HAS_PART are read together, and a term list's entry together with the concepts that it denotes.
CALL () {
  MATCH (named:Concept {id: $name}) RETURN named
  UNION
  WITH [$name, toLower($name), toUpper(left($name, 1)) + substring($name, 1)] AS spellings
  MATCH (named:Concept) WHERE named.name IN spellings OR named.name_ja = $name RETURN named
}
MATCH (named)-[:DENOTES*0..1]-(injured:Concept)
WITH DISTINCT injured
CALL (injured) {
  MATCH path = (injured) ((a)-[r:PART_OF|HAS_PART]-(b) WHERE (type(r) = 'PART_OF') = (startNode(r) = a)){1,3} (affected)
  RETURN path, affected, 'holds it' AS how
  UNION
  MATCH path = (injured) ((a)-[r:PART_OF|HAS_PART]-(b) WHERE (type(r) = 'PART_OF') = (startNode(r) = b)){1,2} (affected)
  RETURN path, affected, 'is part of it' AS how
  UNION
  MATCH path = (injured)-[:ADJACENT_TO]-(affected)
  RETURN path, affected, 'lies beside it' AS how
  UNION
  MATCH path = (injured)-[r:PART_OF|HAS_PART]-(part)-[:ADJACENT_TO]-(affected)
  WHERE (type(r) = 'PART_OF') = (startNode(r) = part)
  RETURN path, affected, 'lies beside a part of it' AS how
  UNION
  MATCH path = (injured)-[:ADJACENT_TO]-(neighbour)-[r:PART_OF|HAS_PART]-(affected)
  WHERE (type(r) = 'PART_OF') = (startNode(r) = affected)
  RETURN path, affected, 'is part of a neighbour' AS how
}
WITH injured, affected, how, path, reduce(product = 1.0, edge IN relationships(path) |
       product * CASE edge.status WHEN 'proposed' THEN coalesce(edge.score, 0.5) ELSE 1 END) AS score
WHERE affected <> injured AND score >= $min_score
ORDER BY score DESC, length(path)
WITH affected, collect({how: how, through: [node IN nodes(path)[1..-1] | node.name], score: score})[0] AS best
RETURN affected.name AS affected, best.how AS how, best.through AS through, round(best.score, 2) AS score, affected.id AS id
ORDER BY size(through), score DESC, affected
