CYPHER replan=skip
UNWIND $rows AS row
MATCH (c:Claim {id: row.claim})
USING INDEX c:Claim(id)
WHERE NOT EXISTS { (c)-[:EVIDENCE {run: row.run}]->() }
RETURN row.run AS run, <parts/claim_ends>
