MATCH (c:Concept)
WHERE c.id = $name OR toLower(c.name) = toLower($name)
RETURN c.id AS id, c.iri AS iri, c.name AS name, c.runs AS runs
