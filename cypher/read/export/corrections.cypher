MATCH (c:Claim {verdict: 'rejected'})
WHERE c.corrected_to IS NOT NULL
RETURN c.id AS old, c.corrected_to AS new, coalesce(c.runs, []) AS runs
