MATCH (h)-[r:<types>]->(t)
WHERE any(run IN r.runs WHERE run IN $runs)
RETURN <parts/edge_ends>
UNION ALL
MATCH (c:Claim {verdict: 'rejected'})
WHERE any(run IN c.runs WHERE run IN $runs)
RETURN <parts/claim_ends>
