// What one run added: for each type and status of edge, how many, how many no other run gives, and some examples.
// :param run => 'relations'
MATCH (run:Run {state: 'done'})
WHERE run.id STARTS WITH $run
WITH run ORDER BY run.sequence DESC LIMIT 1
WITH run.id AS run
MATCH ()-[r]->()
WHERE run IN r.runs
WITH run, type(r) AS relation, r.status AS status, size(r.runs) = 1 AS is_alone, collect(r) AS edges
WITH run, relation, status, is_alone, size(edges) AS count, edges[..3] AS some
ORDER BY is_alone DESC
WITH run, relation, status, sum(count) AS edges, sum(toInteger(is_alone) * count) AS only_this_run, collect(some) AS samples
RETURN run, relation, status, edges, only_this_run,
       [r IN (samples[0] + coalesce(samples[1], []))[..3] | startNode(r).name + ' → ' + endNode(r).name] AS examples
ORDER BY edges DESC, relation, status
