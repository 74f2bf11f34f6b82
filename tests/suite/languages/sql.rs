use crate::support::{Run, Sandbox};

#[track_caller]
fn parse(source: &str) -> Run {
    Sandbox::bundled("sql").convert(&["--shape", "flat"], source, 0)
}

/// Each line is one statement.
#[track_caller]
fn assert_accepts(lines: &str) {
    let statements: Vec<_> = lines.trim().lines().collect();
    let run = parse(&statements.join(";\n"));
    assert_eq!(run.count("statement"), statements.len());
}

/// The compact tree of `SELECT expression`, with each token as its bare text.
#[track_caller]
fn grouping(expression: &str) -> String {
    let tree = Sandbox::bundled("sql").shaped("compact", format!("SELECT {expression}"));
    tree.replace("identifier(", "(")
        .replace("literal(", "(")
        .replace("IDENTIFIER:", "")
        .replace("NUMBER:", "")
}

#[test]
fn sample_has_one_statement_each() {
    let sample = include_str!("../../../samples/query.sql");
    for source in [
        sample.to_owned(),
        sample.to_lowercase(),
        sample.replace('\n', "\r\n"),
        sample.replace('\n', "\r"),
        sample.trim_end().trim_end_matches(';').to_owned(),
    ] {
        assert_eq!(parse(&source).count("statement"), 7);
    }
    assert_eq!(parse("-- nothing\n;;").count("statement"), 0);
}

#[test]
fn clauses_are_children_and_absent_ones_leave_no_element() {
    let sql = Sandbox::bundled("sql");
    let target = "target_table(relation(table_name(qualified_name(identifier(IDENTIFIER:t)))))";
    assert_eq!(
        sql.shaped("flat", "delete from t; delete from t where true"),
        format!(
            "sql_script(statement(delete_statement(DELETE:delete FROM:from {target})) ; \
             statement(delete_statement(DELETE:delete FROM:from {target} where_clause(WHERE:where \
             search_condition(value_expression(literal(TRUE:true)))))))"
        )
    );
}

#[test]
fn operators_group_by_precedence() {
    for (expression, expected) in [
        (
            "1 + 2 * 3",
            "binary_operation((1) + binary_operation((2) * (3)))",
        ),
        (
            "a OR NOT b AND c",
            "disjunction((a) OR:OR conjunction(negation(NOT:NOT (b)) AND:AND (c)))",
        ),
        (
            "a BETWEEN 1 AND 2 AND b",
            "conjunction(between_predicate((a) between_operator(BETWEEN:BETWEEN) (1) AND:AND (2)) \
             AND:AND (b))",
        ),
        (
            "a<-1",
            "comparison_predicate((a) comp_op(<) unary_operation(- (1)))",
        ),
        ("a #- b", "binary_operation((a) OTHER_OPERATOR:#- (b))"),
    ] {
        let tree = grouping(expression);
        assert!(tree.contains(expected), "{tree}");
    }
}

#[test]
fn nonreserved_keywords_are_names() {
    let run = parse("SELECT key, value AS type, t.order FROM user t WHERE time > 1");
    assert_eq!(run.count("IDENTIFIER"), 7);
    assert_eq!(run.count("RESERVED_WORD"), 1);
    assert_eq!(run.count("KEY") + run.count("TIME"), 0);
}

#[test]
fn brackets_and_colons_depend_on_what_they_touch() {
    let run = parse("SELECT [unit price], a[i], a[1:n], ARRAY[b], :limit FROM [order]");
    assert_eq!(run.count("DELIMITED_IDENTIFIER"), 2);
    assert_eq!(run.count("subscript"), 2);
    assert_eq!(run.count("NAMED_PARAMETER"), 1);
}

#[test]
fn strings_and_comments_are_whole() {
    let tree = parse("SELECT $f$ $$;$g$f$, E'\\';' /* a /* b */ ; */ -- c").outline();
    for piece in [
        "DOLLAR_QUOTED_STRING:$f$ $$;$g$f$",
        "STRING:E'\\';'",
        "[comment:/* a /* b */ ; */]",
        "[comment:-- c]",
    ] {
        assert!(tree.contains(piece), "{tree}");
    }
}

#[test]
fn scripts_hold_directives_and_copy_data() {
    let run = parse(
        "\\set ON_ERROR_STOP on\n.mode csv\nCOPY t (a, b) FROM stdin;\n1\tit's; -- x\n2\t\\N\n\\.\n\
         SELECT 1 AS n \\gset\nDROP TABLE :name",
    );
    assert_eq!(run.count("statement"), 3);
    assert_eq!(run.count("COPY_ROW"), 2);
    let tree = run.outline();
    assert!(
        tree.contains("[directive:\\set ON_ERROR_STOP on]"),
        "{tree}"
    );
    assert!(tree.contains("[directive:.mode csv"), "{tree}");
}

#[test]
fn accepts_standard_sql() {
    assert_accepts(
        "
SELECT DISTINCT a b, t.* FROM t NATURAL JOIN u LEFT OUTER JOIN (v CROSS JOIN w) USING (id)
((SELECT 1)) UNION ALL (SELECT 2 ORDER BY 1) EXCEPT VALUES (3) OFFSET 1 ROW FETCH FIRST 2 ROWS ONLY
WITH RECURSIVE n (i) AS (VALUES (1) UNION SELECT i + 1 FROM n) SEARCH DEPTH FIRST BY i SET o TABLE n
SELECT sum(a) FILTER (WHERE b) OVER (w ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t WINDOW w AS ()
SELECT EXTRACT(year FROM d), POSITION('a' IN s), TRIM(BOTH 'x' FROM s), substring(s, 1, 2)
SELECT CASE WHEN a IS NOT DISTINCT FROM b THEN INTERVAL '1' DAY END FROM t GROUP BY ROLLUP (a), ()
SELECT * FROM JSON_TABLE(j, '$[*]' COLUMNS (n FOR ORDINALITY, a int PATH '$.a' NULL ON EMPTY)) x
MERGE INTO t USING u ON t.id = u.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (1)
CREATE TABLE t (a double precision DEFAULT 0 NOT NULL, FOREIGN KEY (a) REFERENCES u NOT DEFERRABLE)
CREATE VIEW v AS SELECT a::timestamp WITH CHECK OPTION
ALTER TABLE t ADD COLUMN b character varying(3), DROP CONSTRAINT c CASCADE
GRANT SELECT (a), UPDATE ON t TO PUBLIC WITH GRANT OPTION
START TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY",
    );
}

#[test]
fn accepts_postgresql() {
    assert_accepts(
        "
CREATE FUNCTION f(time time, OUT b text[]) RETURNS SETOF record AS $$ x $$ LANGUAGE sql STRICT
CREATE FUNCTION g() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END
CREATE OPERATOR <@> (leftarg = point, function = f, commutator = <@>)
CREATE AGGREGATE total (sfunc = plus, basetype = int4, stype = int4)
CREATE TRIGGER t BEFORE UPDATE OF a ON u FOR EACH ROW WHEN (old.a <> new.a) EXECUTE FUNCTION f()
CREATE UNIQUE INDEX CONCURRENTLY ON public.t USING gin (lower(a) gin_trgm_ops) WHERE b
CREATE TABLE p PARTITION OF t FOR VALUES FROM (MINVALUE) TO (10)
CREATE MATERIALIZED VIEW m AS SELECT * FROM generate_series(1, 3) WITH NO DATA
CREATE POLICY own ON t FOR SELECT TO reader USING (owner = CURRENT_USER)
WITH gone AS (DELETE FROM t RETURNING *) INSERT INTO u TABLE gone ON CONFLICT DO NOTHING
SELECT DISTINCT ON (a) j ->> 'k', j ? 'k', f(x => 1) FROM unnest($1) WITH ORDINALITY u FOR UPDATE
SELECT EXISTS (SELECT FROM t WHERE a = ANY (ARRAY[1, 2]))
ALTER LANGUAGE plpgsql OWNER TO @extowner@
COMMENT ON OPERATOR = (a, b) IS 'equal'",
    );
}

#[test]
fn accepts_sqlite() {
    assert_accepts(
        "
PRAGMA foreign_keys=OFF
CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, a, desc UNSIGNED BIG INT DEFAULT \"\") STRICT
CREATE TABLE IF NOT EXISTS 'f_idx'(`a` BLOB SUB_TYPE TEXT, [b c], PRIMARY KEY(a)) WITHOUT ROWID
CREATE VIRTUAL TABLE f USING fts5(body, id UNINDEXED, tokenize = 'porter')
CREATE TRIGGER r AFTER INSERT ON t BEGIN SELECT RAISE(ABORT, 'no'); DELETE FROM u; END
INSERT OR REPLACE INTO t VALUES (X'00ff', replace('a', 'b', char(10)), ?1, @a, $b)
SELECT * FROM t INDEXED BY i WHERE a GLOB '*x' AND b IS NOT c AND d!=-1 AND e=? LIMIT 1, 2
ATTACH DATABASE 'other.db' AS other",
    );
}

#[test]
fn refuses_broken_statements() {
    let sql = Sandbox::bundled("sql");
    for source in [
        "SELEC 1",
        "SELECT FROM t",
        "SELECT a, FROM t",
        "SELECT * FORM t",
        "SELECT a FROM t WHERE",
        "SELECT a FROM t LEFT u",
        "SELECT a FROM t ORDER BY DESC",
        "SELECT a FROM t GROUP BY a WHERE b",
        "SELECT (1 + 2",
        "SELECT CASE WHEN a THEN b",
        "SELECT 1 SELECT 2",
        "SELECT 1x",
        "SELECT {1}",
        "INSERT INTO t VALUES ()",
        "UPDATE t a = 1",
        "DELETE t WHERE a",
        "CREATE TABLE t (a int,)",
        "CREATE TABLE t (a int b int)",
        "CREATE TABLE select (a int)",
        "CREATE FUNCTION f() RETURNS int LANGUAGE sql",
        "GRANT SELECT ON t",
        "COPY t FROM stdin;\n1\n",
    ] {
        sql.refuses(source);
    }
}

#[test]
fn names_what_is_never_closed() {
    let sql = Sandbox::bundled("sql");
    for opener in ["'a", "\"a", "$$a", "$f$ a $g$", "1 /* a /* b */"] {
        let message = sql.refuses(format!("SELECT {opener}"));
        assert!(message.contains("never closed"), "{message}");
    }
}
