// Accepted claims that lost an end, which may be back.
MATCH (c:Claim {verdict: 'accepted', waiting: true})
RETURN <parts/claim_ends>
