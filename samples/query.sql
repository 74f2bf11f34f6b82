-- A small shop: its tables, some rows, and who spent most.
CREATE TABLE customer (
    id      integer PRIMARY KEY,
    name    varchar(80) NOT NULL,
    city    text DEFAULT 'Zürich'
);

CREATE TABLE purchase (
    id          integer GENERATED ALWAYS AS IDENTITY,
    customer_id integer REFERENCES customer (id) ON DELETE CASCADE,
    amount      numeric(10, 2) CHECK (amount > 0),
    made_at     timestamp with time zone
);

BEGIN;
INSERT INTO customer (id, name) VALUES (1, 'Corner shop'), (2, 'Baker''s dozen')
    ON CONFLICT (id) DO UPDATE SET name = excluded.name;
DELETE FROM purchase WHERE made_at < DATE '2020-01-01';
COMMIT;

/* Customers by their total, ranked within each city. */
WITH total AS (
    SELECT customer_id, sum(amount) AS spent
    FROM purchase
    GROUP BY customer_id
    HAVING count(*) >= 2
)
SELECT c.name, t.spent::integer,
       rank() OVER (PARTITION BY c.city ORDER BY t.spent DESC) AS place
FROM customer AS c
LEFT JOIN total t ON t.customer_id = c.id
WHERE c.name NOT LIKE 'test%' AND t.spent BETWEEN 10 AND 1000
ORDER BY place
LIMIT 10;
