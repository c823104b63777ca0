MATCH (c:Claim)
WHERE c.verdict IS NOT NULL
RETURN c.verdict AS verdict, collect(c.id) AS ids
