// Each term with the last of the runs that gave it. Where runs differ, its `sources` hold what each one says.
UNWIND $ids AS id
MATCH (t:Term {id: id})
WITH t, last([run IN $runs WHERE run IN t.runs]) AS run
WHERE run IS NOT NULL
RETURN properties(t) AS term, run
