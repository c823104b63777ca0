// The counterparts of an article in the laws that it was compared with. Name the article as 15_4 or 第十五条の四.
// :param law => '医薬品の臨床試験の実施の基準に関する省令'
// :param article => '15_4'
// :param grade => 2
MATCH (law:Law)
// e-Gov writes ＧＣＰ省令 in full width, and few people type it so.
WHERE normalize(toString($law), NFKC) IN [name IN [law.id, law.law_id, law.title] + coalesce(law.aliases, []) | normalize(name, NFKC)]
MATCH (law)-[:HAS_PASSAGE]->(a:Article)
WHERE normalize(toString($article), NFKC) IN [a.key, normalize(a.title, NFKC), '第' + head(split(a.key, '_')) + '条' + reduce(s = '', n IN tail(split(a.key, '_')) | s + 'の' + n)]
MATCH (a)-[pair:SIMILAR_TO]-(b:Article)<-[:HAS_PASSAGE]-(other:Law)
// A pair that a person added without a grade counts as a counterpart.
WHERE coalesce(pair.grade, 2) >= $grade
RETURN a.id AS article, other.title AS law, other.date AS date, b.name AS counterpart, pair.grade AS grade,
       pair.score AS score, pair.status AS status, pair.shared AS shared, pair.id AS id
ORDER BY coalesce(grade, 2) DESC, score DESC
