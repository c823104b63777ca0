// Where the edge of the Claim c lies.
c.id AS id, c.head AS head, c.type AS type, c.tail AS tail, c.head_label AS head_label, c.tail_label AS tail_label
