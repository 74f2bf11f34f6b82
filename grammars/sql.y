/* SQL: the standard language (ISO/IEC 9075) with the common forms of PostgreSQL,
   SQLite, MySQL and SQL Server. Rules bear the standard's names where it has one.

   A clause that is absent leaves no element, which is why some rules list each
   combination of their clauses. Only sql_script and the opt_ rules can be empty.

   The scanner returns every word as an IDENTIFIER. The hints in sql.yaxx turn it
   into the keyword that it spells, and a <nonreserved> one back into an
   IDENTIFIER wherever the keyword does not parse.

   The grammar is the union of the dialects. A form that would be a slip in another
   dialect, or mean something else there, has a token that the scanner gives only once
   it has settled on the form's own dialect. */

%define api.token.prefix {T_}

%union { int reserved, nonreserved; }

%token IDENTIFIER DELIMITED_IDENTIFIER
%token RESERVED_WORD              /* used as a name, after AS or a period */
%token NUMBER STRING DOLLAR_QUOTED_STRING BINARY_STRING
%token POSITIONAL_PARAMETER NAMED_PARAMETER
%token NOT_EQUALS "<>" LESS_OR_EQUALS "<=" GREATER_OR_EQUALS ">=" DOUBLE_EQUALS "=="
%token CONCATENATION "||" DOUBLE_COLON "::" NAMED_ARGUMENT_ARROW "=>"
%token OTHER_OPERATOR             /* such as ->>, @> or a user's own */
%token WITH_ORDINALITY            /* one token, as WITH DATA may follow a function too */
%token SEND_COMMAND               /* psql's \g and its kin, which end a statement */
%token COPY_ROW END_OF_COPY "\\."
%token NO_TOKEN PLAIN_NAME        /* sql.yaxx drops the first, and makes the second an IDENTIFIER */

/* Only in MySQL or SQL Server. */
%token DIALECT                    /* empty, before a form of the dialect's own */
%token VARIABLE                   /* @a, @@a */
%token STATEMENT_DELIMITER        /* what DELIMITER named */
%token STATEMENT_LABEL GOTO_LABEL /* a name and its colon */
%token STATEMENT_START            /* empty, before each statement of SQL Server's */
%token NULL_SAFE_EQUALS "<=>" ASSIGN ":=" COMPOUND_ASSIGN "+=" DOUBLE_PERIOD ".." SCOPE_QUALIFIER
%token SYSTEM_PROCEDURE           /* sp_help, which needs no EXEC at the start of a batch */
%token SHIFT_OPERATOR PATH_ARROW  /* MySQL's << and >>, and its -> and ->> */
%token BIT_OPERATOR               /* SQL Server's & | ^ << >>, which bind as + does */
%token GO TOP EXEC MYSQL_CONVERT SQLSERVER_CONVERT BINARY_OPERATOR

/* Other readings of a token, where one token of lookahead is too little to choose a rule. */
%token EQUALS                     /* the = of SET a = a + 1, and of SELECT total = a + b */
%token CLAUSE_WITH                /* WITH ROLLUP, WITH (NOLOCK), IS JSON WITH UNIQUE */
%token PERIOD_FOR                 /* FOR SYSTEM_TIME, FOR PORTION OF */
%token AUTOMATIC_ON               /* ON UPDATE CURRENT_TIMESTAMP */
%token COMPUTED_INTERVAL          /* INTERVAL n DAY */
%token COMPUTED_AS                /* total AS price * count, in a table */
%token BLOCK_NOT                  /* BEGIN NOT ATOMIC */
%token LENGTH_PARENTHESIS         /* PRIMARY KEY (name(10)) */
%token LAST_COMMA                 /* CREATE TABLE t (a int,) */
%token QUOTED_ALIAS               /* SELECT a 'Total' */
%token KEY_PARENTHESIS            /* a int PRIMARY KEY (a, b), with no comma */
%token HINT_PARENTHESIS           /* FROM t (NOLOCK) */

%token <reserved>
  ALL AND AS ASC BETWEEN CASE CAST CHECK COLLATE COLUMN CONSTRAINT CREATE CROSS CURRENT_DATE
  CURRENT_ROLE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DESC DISTINCT ELSE
  EXCEPT FALSE FETCH FOR FOREIGN FROM FULL GRANT GROUP HAVING IN INNER INTERSECT INTO IS ISNULL
  JOIN LEFT LIKE LIMIT NATURAL NOT NOTNULL NULL ON OR ORDER OUTER PRIMARY REFERENCES RETURNING
  RIGHT SELECT SESSION_USER TABLE THEN TO TRUE UNION UNIQUE USING WHEN WHERE WITH

%token <nonreserved>
  ABORT ABSENT ABSOLUTE ACCESS ACCOUNT ACTION ADD ADMIN AFTER AGAINST AGGREGATE ALGORITHM ALSO
  ALTER ALWAYS ANALYSE ANALYZE ANY APPLY ARRAY ASENSITIVE ASSEMBLY ASSERTION ASSIGNMENT
  ASYMMETRIC AT ATOMIC ATTACH ATTRIBUTE AUTHENTICATION AUTHORIZATION AUTO AUTOINCREMENT
  AUTO_INCREMENT BACKUP BACKWARD BEFORE BEGIN BIG BINARY BINDING BOTH BREADTH BREAK BROWSE
  BUCKETS BULK BY BYPASSRLS CACHE CALL CALLED CASCADE CASCADED CATALOG CATCH CERTIFICATE CHAIN
  CHANGE CHANGED CHANNEL CHARACTER CHARACTERISTICS CHARSET CHECKPOINT CHECKSUM CLASS CLEAR CLOSE
  CLUSTER CLUSTERED COALESCE COLLATION COLLECTION COLUMNS COLUMNSTORE COMMENT COMMIT COMMITTED
  COMPLETION COMPRESSION CONCURRENT CONCURRENTLY CONDITION CONDITIONAL CONFIGURATION CONFLICT
  CONNECT CONNECTION CONSISTENT CONSTRAINTS CONSTRUCTOR CONTAINED CONTAINMENT CONTAINS CONTENT
  CONTINUE CONVERSION CONVERT COPY CORRESPONDING COST CREATEDB CREATEROLE CREDENTIAL CSV CUBE
  CURRENT CURSOR CYCLE DATA DATABASE DAY DAYS DAY_HOUR DAY_MICROSECOND DAY_MINUTE DAY_SECOND DBCC
  DEALLOCATE DECLARE DECRYPTION DEFERRED DEFINER DELAY DELAYED DELETE DELIMITER DELIMITERS DENY
  DEPENDS DEPTH DESCRIBE DETACH DETERMINISTIC DIAGNOSTICS DICTIONARY DIRECTORY DISABLE DISCARD
  DISTINCTROW DISTRIBUTED DIV DO DOCUMENT DOMAIN DOUBLE DROP DUMPFILE DUPLICATE EACH EDGE ELSEIF
  EMPTY ENABLE ENCLOSED ENCODING ENCRYPTED ENCRYPTION END ENDS ENFORCED ENGINE ENUM ERROR ESCAPE
  ESCAPED EVENT EVERY EXCHANGE EXCLUDE EXCLUDING EXCLUSIVE EXECUTE EXISTS EXIT EXPANSION EXPIRE
  EXPLAIN EXPORT EXPRESSION EXTENDED EXTENSION EXTERNAL EXTRACT FAIL FAMILY FAST FIELDS FILE
  FILEGROUP FILESTREAM FILESTREAM_ON FILLFACTOR FILTER FINALIZE FIRST FLUSH FOLLOWING FOLLOWS
  FORCE FORMAT FORWARD FOUND FREEZE FULLTEXT FUNCTION FUNCTIONS GENERATED GET GLOB GLOBAL GOTO
  GRANTED GROUPING GROUPS HANDLER HASH HEADER HELP HIDDEN HIGH_PRIORITY HISTOGRAM HISTORY HOLD
  HOUR HOUR_MICROSECOND HOUR_MINUTE HOUR_SECOND IDENTIFIED IDENTITY IDENTITY_INSERT IF IGNORE
  IGNORED ILIKE IMMEDIATE IMMUTABLE IMPLICIT IMPORT INCLUDE INCLUDING INCREMENT INDEX INDEXED
  INFILE INHERIT INHERITS INITIAL INITIALLY INLINE INOUT INPUT INSENSITIVE INSERT INSTANCE
  INSTEAD INTERVAL INVISIBLE INVOKER ISOLATION ITERATE JSON JSON_TABLE KEEP KEY KEYS
  KEY_BLOCK_SIZE KILL LABEL LANGUAGE LARGE LAST LATERAL LEADING LEAKPROOF LEAVE LESS LEVEL LINEAR
  LINES LISTEN LOAD LOCAL LOCATION LOCK LOCKED LOG LOGGED LOGIN LOGS LOOP LOW_PRIORITY MAINTAIN
  MAPPING MARK MASKED MASTER MATCH MATCHED MATERIALIZED MAXVALUE MEDIUM MEMBER MERGE METHOD
  MICROSECOND MINUTE MINUTES MINUTE_MICROSECOND MINUTE_SECOND MINVALUE MOD MODE MODIFIES MODIFY
  MONTH MONTHS MOVE NAMES NATIONAL NATIVE NATIVE_COMPILATION NESTED NEVER NEW NEXT NO NOBYPASSRLS
  NOCACHE NOCHECK NOCREATEDB NOCREATEROLE NOCYCLE NODE NOINHERIT NOLOGIN NOMAXVALUE NOMINVALUE
  NONCLUSTERED NOORDER NOREPLICATION NORMALIZED NOSUPERUSER NOTHING NOTIFY NOWAIT
  NO_WRITE_TO_BINLOG NULLS OBJECT OF OFFSET OIDS OLD OMIT ONLY OPEN OPENROWSET OPERATOR OPTIMIZE
  OPTION OPTIONAL OPTIONALLY OPTIONS ORDINALITY OTHERS OUT OUTFILE OUTPUT OVER OVERLAPS OVERLAY
  OVERRIDING OWNED OWNER PARALLEL PARAMETER PARSE PARSER PARTIAL PARTITION PARTITIONING
  PARTITIONS PASSING PASSWORD PATH PAUSE PERCENT PERIOD PERMISSIVE PERSIST PERSISTED PERSISTENT
  PERSIST_ONLY PIVOT PLACING PLAN PLANS POLICY PORTION POSITION PRAGMA PRECEDES PRECEDING
  PRECISION PREPARE PREPARED PRESERVE PREVIOUS PRINT PRIOR PRIVILEGES PROC PROCEDURAL PROCEDURE
  PROCEDURES PROGRAM PROVIDER PUBLIC PUBLICATION PURGE QUARTER QUERY QUICK QUOTE QUOTES RAISE
  RAISERROR RANDOM RANGE READ READONLY READS REASSIGN REBUILD RECHECK RECOMPILE RECONFIGURE
  RECURSIVE REF REFERENCING REFRESH REGEXP REINDEX RELATIVE RELEASE REMOTE REMOVE RENAME
  REORGANIZE REPAIR REPEAT REPEATABLE REPLACE REPLICA REPLICATION REQUIRE RESET RESIGNAL RESPECT
  RESTART RESTORE RESTRICT RESTRICTIVE RESULT RESUME RETURN RETURNS REUSE REVERT REVOKE RLIKE
  ROLE ROLLBACK ROLLUP ROUTINE ROUTINES ROW ROWGUIDCOL ROWID ROWS ROW_FORMAT RULE SAFE_CAST SAVE
  SAVEPOINT SCALAR SCHEDULE SCHEMA SCHEMABINDING SCHEMAS SCHEME SCOPED SCROLL SEARCH SECOND
  SECOND_MICROSECOND SECURITY SEPARATOR SEQUENCE SEQUENCES SERIALIZABLE SERVER SESSION SET SETOF
  SETS SHARE SHOW SIGNAL SIGNED SIMILAR SIMPLE SKIP SNAPSHOT SOME SOUNDS SOURCE SPARSE SPATIAL
  SPECIFIC SQL SQLSTATE SQL_BIG_RESULT SQL_BUFFER_RESULT SQL_CACHE SQL_CALC_FOUND_ROWS
  SQL_NO_CACHE SQL_SMALL_RESULT SRID STABLE STACKED START STARTING STARTS STATEMENT STATIC
  STATISTICS STDIN STDOUT STOPLIST STORAGE STORED STRAIGHT_JOIN STRICT SUBPARTITION SUBPARTITIONS
  SUBSCRIPTION SUBSTRING SUB_TYPE SUPERUSER SUPPORT SWITCH SYMMETRIC SYNONYM SYSID SYSTEM
  SYSTEM_TIME TABLES TABLESAMPLE TABLESPACE TARGET TEMP TEMPLATE TEMPORARY TERMINATED TEXT
  TEXTIMAGE_ON THAN THROW TIES TIME TIMESTAMP TRAILING TRAN TRANSACTION TRANSFER TRANSFORM
  TRIGGER TRIM TRUNCATE TRUSTED TRY TRY_CAST TRY_PARSE TYPE TYPES UESCAPE UNBOUNDED UNCOMMITTED
  UNCONDITIONAL UNDO UNKNOWN UNLISTEN UNLOCK UNLOGGED UNPIVOT UNSIGNED UNTIL UPDATE UPGRADE USAGE
  USE USED USER USE_FRM VACUUM VALID VALIDATE VALIDATOR VALUE VALUES VARIADIC VARYING VERBOSE
  VERSION VERSIONING VIA VIEW VIEW_METADATA VIRTUAL VISIBLE VOLATILE WAITFOR WEEK WEEKS WHILE
  WINDOW WINDOWS WITHIN WITHOUT WORK WRAPPER WRITE XML XMLATTRIBUTES XMLELEMENT XMLEXISTS
  XMLFOREST XMLNAMESPACES XMLPARSE XMLPI XMLSERIALIZE XMLTABLE XOR YEAR YEARS YEAR_MONTH ZEROFILL
  ZONE

/* From loosest to tightest. The names in lower case are levels, not tokens. */
%precedence shorter_form          /* gives way to whatever can continue it */
%precedence ')' '(' ';' AS CLAUSE_WITH CREATE DEFAULT ELSE END GRANT IGNORE INDEX INTO ON RESPECT
            STATEMENT_START TO USING VALUE WITH WITHOUT YEAR MONTH DAY HOUR MINUTE SECOND
%left UNION EXCEPT
%left INTERSECT
%precedence JOIN CROSS FULL INNER LEFT NATURAL RIGHT STRAIGHT_JOIN OUTER PIVOT UNPIVOT
%precedence ":="
%left OR
%left XOR
%left AND
%precedence prefix_not
%left IS ISNULL NOTNULL
%left '=' '<' '>' "<>" "<=" ">=" "==" "<=>"
%left BETWEEN IN LIKE ILIKE SIMILAR GLOB REGEXP RLIKE SOUNDS MATCH MEMBER OVERLAPS NOT
%precedence ESCAPE
%left "||" OTHER_OPERATOR OPERATOR '?' '|'
%left '&'
%left SHIFT_OPERATOR
%left '+' '-' BIT_OPERATOR
%left '*' '/' '%' DIV MOD
%left '^'
%left AT
%precedence COLLATE
%precedence prefix_sign
%precedence "::"
%left PATH_ARROW
%precedence complete_operand      /* ends at a word that could also continue it */

%%

sql_script
  : %empty
  | statement
  | sql_script ';'
  | sql_script ';' statement
  | sql_script SEND_COMMAND
  | sql_script SEND_COMMAND statement
  | sql_script copy_data
  | sql_script copy_data statement
  | sql_script STATEMENT_DELIMITER
  | sql_script STATEMENT_DELIMITER statement
  | sql_script GO
  | sql_script GO statement
  | sql_script STATEMENT_START statement
  ;

statement
  : select_statement | insert_statement | update_statement | delete_statement
  | merge_statement | with_statement | truncate_table_statement | copy_statement

  | schema_definition | table_definition | virtual_table_definition | view_definition
  | index_definition | sequence_generator_definition | domain_definition
  | user_defined_type_definition | assertion_definition | function_definition
  | procedure_definition | trigger_definition | event_trigger_definition
  | rule_definition | policy_definition | role_definition | database_definition
  | extension_definition | user_defined_cast_definition | transform_definition
  | aggregate_definition | operator_definition | operator_class_definition
  | operator_family_definition | collation_definition | conversion_definition
  | text_search_definition | language_definition | access_method_definition
  | statistics_definition | tablespace_definition | foreign_data_wrapper_definition
  | foreign_server_definition | user_mapping_definition | import_foreign_schema_statement
  | publication_definition | subscription_definition

  | alter_table_statement | alter_view_statement | alter_index_statement
  | alter_sequence_generator_statement | alter_domain_statement | alter_type_statement
  | alter_routine_statement | alter_role_statement | alter_database_statement
  | alter_extension_statement | alter_operator_family_statement | alter_policy_statement
  | alter_publication_statement | alter_system_statement | alter_object_statement
  | drop_statement | comment_statement | security_label_statement

  | grant_statement | revoke_statement | alter_default_privileges_statement
  | reassign_owned_statement

  | start_transaction_statement | commit_statement | DIALECT commit_statement | rollback_statement
  | savepoint_statement | release_savepoint_statement | prepare_transaction_statement
  | lock_statement | set_statement | reset_statement | show_statement | discard_statement

  | declare_cursor | open_statement | fetch_statement | move_statement | close_statement
  | prepare_statement | execute_statement | deallocate_statement | call_statement
  | do_statement | explain_statement | analyze_statement | vacuum_statement
  | reindex_statement | cluster_statement | refresh_statement | checkpoint_statement
  | listen_statement | unlisten_statement | notify_statement | load_statement
  | pragma_statement | attach_statement | detach_statement | variable_statement

  | use_statement | describe_statement | rename_table_statement | unlock_statement
  | load_data_statement | table_maintenance_statement | flush_statement | purge_statement
  | kill_statement | help_statement | event_definition | alter_event_statement

  | anonymous_block | if_statement | case_statement | loop_statement
  | while_statement | repeat_statement | variable_declaration | condition_declaration
  | handler_declaration | signal_statement | get_diagnostics_statement

  | statement_block | try_statement | label_statement | goto_statement | break_statement
  | continue_statement | return_statement | print_statement | raiserror_statement
  | throw_statement | waitfor_statement | deny_statement | bulk_insert_statement
  | update_statistics_statement | synonym_definition | trigger_enablement_statement
  | server_object_definition | alter_server_object_statement | administration_statement
  ;

/* What may stand inside another statement. */
nested_statement
  : select_statement | insert_statement | update_statement | delete_statement
  | merge_statement | with_statement
  ;


/* Names */

identifier: IDENTIFIER | DELIMITED_IDENTIFIER | DELIMITED_IDENTIFIER UESCAPE STRING ;
identifier_list: identifier | identifier_list ',' identifier ;

qualified_name
  : identifier
  | qualified_name '.' identifier
  | qualified_name '.' RESERVED_WORD
  | qualified_name ".." identifier
  ;
qualified_name_list: qualified_name | qualified_name_list ',' qualified_name ;

/* SQLite takes a string for a name, and writes some in its dumps. */
table_name: qualified_name | STRING | VARIABLE ;
table_name_list: table_name | table_name_list ',' table_name ;

column_name: identifier | STRING ;
column_name_list: column_name | column_name_list ',' column_name ;
column_list: '(' column_name_list ')' ;
opt_column_list: %empty | column_list ;

as_clause: AS identifier | AS RESERVED_WORD | AS STRING | identifier | QUOTED_ALIAS ;

operator_symbol
  : '+' | '-' | '*' | '/' | '%' | '^' | '?' | '=' | '<' | '>'
  | "<>" | "<=" | ">=" | "==" | "||" | OTHER_OPERATOR
  ;
operator_name: operator_symbol | qualified_name '.' operator_symbol ;
explicit_operator: OPERATOR '(' operator_name ')' ;


/* Data types. Those of one word, such as INTEGER and TEXT, are names like any other. */

data_type
  : simple_type
  | simple_type array_bounds
  | simple_type ARRAY
  | simple_type ARRAY '[' NUMBER ']'
  ;
data_type_list: data_type | data_type_list ',' data_type ;

simple_type
  : type_name
  | type_name type_modifiers
  | type_name UNSIGNED
  | type_name type_modifiers UNSIGNED
  | datetime_type
  | INTERVAL %prec shorter_form
  | INTERVAL precision
  | INTERVAL interval_qualifier
  ;

type_name
  : qualified_name
  | qualified_name VARYING
  | qualified_name LARGE OBJECT
  | DOUBLE PRECISION
  | NATIONAL IDENTIFIER
  | NATIONAL IDENTIFIER VARYING
  ;

/* SQLite takes any words for a type: UNSIGNED BIG INT, BLOB SUB_TYPE TEXT. Only the
   usual ones are taken here, or a missing comma between columns would go unseen. */
affinity_type: affinity_prefix IDENTIFIER | affinity_prefix IDENTIFIER type_modifiers ;
affinity_prefix: UNSIGNED | UNSIGNED BIG | VARYING | NATIVE | IDENTIFIER SUB_TYPE ;

/* MySQL's. UNSIGNED, which SQLite has too, is part of the simple_type. */
type_attributes: type_attribute | type_attributes type_attribute ;
type_attribute: SIGNED | ZEROFILL | ZEROFILL UNSIGNED | BINARY | character_set_specification ;
character_set_specification: character_set_words setting_value ;
character_set_words: CHARACTER SET | CHARSET ;
cast_target: data_type type_attributes | affinity_type | SIGNED IDENTIFIER ;

type_modifiers: '(' value_expression_list ')' | '(' document_or_content qualified_name ')' ;
precision: '(' NUMBER ')' ;

array_bounds: '[' ']' | '[' NUMBER ']' | array_bounds '[' ']' | array_bounds '[' NUMBER ']' ;

datetime_type
  : TIME %prec shorter_form
  | TIME precision %prec shorter_form
  | TIME with_or_without_time_zone
  | TIME precision with_or_without_time_zone
  | TIMESTAMP %prec shorter_form
  | TIMESTAMP precision %prec shorter_form
  | TIMESTAMP with_or_without_time_zone
  | TIMESTAMP precision with_or_without_time_zone
  ;
with_or_without_time_zone: WITH TIME ZONE | WITHOUT TIME ZONE ;

interval_qualifier: datetime_field %prec shorter_form | datetime_field TO datetime_field ;
datetime_field: YEAR | MONTH | DAY | HOUR | MINUTE | SECOND | SECOND precision ;
interval_unit
  : YEAR | QUARTER | MONTH | WEEK | DAY | HOUR | MINUTE | SECOND | MICROSECOND
  | YEAR_MONTH | DAY_HOUR | DAY_MINUTE | DAY_SECOND | DAY_MICROSECOND | HOUR_MINUTE | HOUR_SECOND
  | HOUR_MICROSECOND | MINUTE_SECOND | MINUTE_MICROSECOND | SECOND_MICROSECOND
  ;


/* Expressions. Precedence does the work of the standard's terms and factors. */

search_condition: value_expression ;

value_expression
  : literal | column_reference | parameter | current_value | default_specification
  | routine_invocation %prec shorter_form | special_function | xml_function | window_function
  | case_expression | cast_specification | next_value_expression
  | parenthesized_value_expression | row_value_constructor | array_value_constructor
  | array_element_reference | field_reference
  | subquery %prec shorter_form
  | unary_operation | binary_operation | collated_expression | time_zone_expression
  | disjunction | conjunction | negation
  | comparison_predicate | quantified_comparison_predicate | between_predicate
  | in_predicate | like_predicate | null_predicate | distinct_predicate
  | overlaps_predicate | exists_predicate | is_predicate
  | interval_expression | assignment_expression | method_invocation | exclusive_disjunction
  | member_predicate | match_predicate
  ;
value_expression_list: value_expression | value_expression_list ',' value_expression ;

literal
  : NUMBER | STRING | DOLLAR_QUOTED_STRING | BINARY_STRING | TRUE | FALSE | NULL
  | STRING UESCAPE STRING
  | typed_literal
  | interval_literal
  ;
typed_literal: qualified_name STRING | datetime_type STRING | DOUBLE PRECISION STRING ;
interval_literal
  : INTERVAL STRING %prec shorter_form
  | INTERVAL STRING interval_qualifier
  | INTERVAL precision STRING
  | INTERVAL NUMBER interval_qualifier
  ;
character_string: STRING | DOLLAR_QUOTED_STRING ;
signed_number: NUMBER | '+' NUMBER | '-' NUMBER ;

column_reference: qualified_name | qualified_name '.' '*' | STRING '.' column_name ;
parameter: '?' | POSITIONAL_PARAMETER | NAMED_PARAMETER | VARIABLE ;
default_specification: DEFAULT ;
next_value_expression
  : NEXT VALUE FOR qualified_name
  | NEXT VALUE FOR qualified_name over_clause
  | PREVIOUS VALUE FOR qualified_name
  ;
interval_expression: COMPUTED_INTERVAL value_expression interval_unit ;
assignment_expression: VARIABLE ":=" value_expression ;

current_value
  : CURRENT_DATE | CURRENT_ROLE | CURRENT_USER | SESSION_USER
  | CURRENT_TIME | CURRENT_TIME precision
  | CURRENT_TIMESTAMP | CURRENT_TIMESTAMP precision
  | CURRENT_DATE '(' ')' | CURRENT_TIME '(' ')' | CURRENT_TIMESTAMP '(' ')' | CURRENT_USER '(' ')'
  ;

parenthesized_value_expression: '(' value_expression ')' ;

row_value_constructor
  : '(' value_expression_list ',' value_expression ')'
  | ROW '(' ')'
  | ROW '(' value_expression_list ')'
  ;

array_value_constructor: ARRAY array_elements | ARRAY subquery ;
array_elements: '[' ']' | '[' value_expression_list ']' | '[' array_row_list ']' ;
array_row_list: array_elements | array_row_list ',' array_elements ;

array_element_reference: column_reference subscript | container subscript ;
field_reference: container '.' identifier | container '.' RESERVED_WORD | container '.' '*' ;
container
  : parenthesized_value_expression | subquery | parameter
  | array_element_reference | field_reference
  ;
subscript
  : '[' value_expression ']'
  | '[' ':' ']'
  | '[' ':' value_expression ']'
  | '[' value_expression ':' ']'
  | '[' value_expression ':' value_expression ']'
  ;

case_expression
  : CASE when_clause_list END
  | CASE when_clause_list else_clause END
  | CASE value_expression when_clause_list END
  | CASE value_expression when_clause_list else_clause END
  ;
when_clause_list: when_clause | when_clause_list when_clause ;
when_clause: WHEN value_expression THEN value_expression ;
else_clause: ELSE value_expression ;

cast_specification
  : CAST '(' value_expression AS data_type ')'
  | value_expression "::" data_type
  | CAST '(' value_expression AS cast_target ')'
  | TRY_CAST '(' value_expression AS data_type ')'
  | SAFE_CAST '(' value_expression AS data_type ')'
  | MYSQL_CONVERT '(' value_expression ',' data_type ')'
  | MYSQL_CONVERT '(' value_expression ',' cast_target ')'
  | MYSQL_CONVERT '(' value_expression USING setting_value ')'
  | SQLSERVER_CONVERT '(' data_type ',' value_expression ')'
  | SQLSERVER_CONVERT '(' data_type ',' value_expression ',' value_expression ')'
  ;

unary_operation
  : '+' value_expression %prec prefix_sign
  | '-' value_expression %prec prefix_sign
  | '~' value_expression %prec prefix_sign
  | '!' value_expression %prec prefix_sign
  | OTHER_OPERATOR value_expression
  | explicit_operator value_expression %prec OTHER_OPERATOR
  | BINARY_OPERATOR value_expression %prec prefix_sign
  ;

binary_operation
  : value_expression '+' value_expression
  | value_expression '-' value_expression
  | value_expression '*' value_expression
  | value_expression '/' value_expression
  | value_expression '%' value_expression
  | value_expression DIV value_expression
  | value_expression MOD value_expression
  | value_expression '^' value_expression
  | value_expression '?' value_expression
  | value_expression '|' value_expression
  | value_expression '&' value_expression
  | value_expression SHIFT_OPERATOR value_expression
  | value_expression BIT_OPERATOR value_expression
  | value_expression PATH_ARROW value_expression
  | value_expression "||" value_expression
  | value_expression OTHER_OPERATOR value_expression
  | value_expression OTHER_OPERATOR quantified_operand
  | value_expression explicit_operator value_expression %prec OTHER_OPERATOR
  | value_expression explicit_operator quantified_operand
  ;

collated_expression: value_expression collate_clause ;
collate_clause: COLLATE qualified_name | COLLATE STRING ;

time_zone_expression
  : value_expression AT TIME ZONE value_expression %prec AT
  | value_expression AT LOCAL
  ;

disjunction: value_expression OR value_expression ;
exclusive_disjunction: value_expression XOR value_expression ;
conjunction: value_expression AND value_expression ;
negation: NOT value_expression %prec prefix_not ;

comparison_predicate: value_expression comp_op value_expression %prec '=' ;
comp_op: '=' | '<' | '>' | "<>" | "<=" | ">=" | "==" | "<=>" ;

quantified_comparison_predicate: value_expression comp_op quantified_operand ;
quantified_operand: quantifier subquery | quantifier '(' value_expression ')' ;
quantifier: ALL | ANY | SOME ;

between_predicate: value_expression between_operator lower_bound AND value_expression %prec BETWEEN ;
between_operator
  : BETWEEN | BETWEEN SYMMETRIC | BETWEEN ASYMMETRIC
  | NOT BETWEEN | NOT BETWEEN SYMMETRIC | NOT BETWEEN ASYMMETRIC
  ;
lower_bound: value_expression %prec complete_operand ;

in_predicate
  : value_expression IN in_predicate_value
  | value_expression NOT IN in_predicate_value
  ;
in_predicate_value
  : subquery
  | '(' value_expression_list ')'
  | '(' ')'
  | qualified_name
  | routine_invocation
  | parameter
  ;

like_predicate
  : value_expression like_operator value_expression %prec LIKE
  | value_expression like_operator value_expression ESCAPE value_expression %prec LIKE
  | value_expression like_operator quantified_operand
  ;
like_operator
  : LIKE | ILIKE | SIMILAR TO | GLOB | REGEXP | MATCH
  | NOT LIKE | NOT ILIKE | NOT SIMILAR TO | NOT GLOB | NOT REGEXP | NOT MATCH
  | RLIKE | NOT RLIKE | SOUNDS LIKE
  ;

null_predicate
  : value_expression IS NULL
  | value_expression IS NOT NULL
  | value_expression NOT NULL
  | value_expression ISNULL
  | value_expression NOTNULL
  ;

distinct_predicate
  : value_expression IS DISTINCT FROM value_expression %prec IS
  | value_expression IS NOT DISTINCT FROM value_expression %prec IS
  ;

is_predicate: value_expression IS is_operand | value_expression IS NOT is_operand ;
is_operand
  : TRUE | FALSE | UNKNOWN | DOCUMENT | NORMALIZED | IDENTIFIER NORMALIZED
  | json_test %prec shorter_form | json_test json_key_uniqueness
  | signed_number | STRING | column_reference | parameter       /* SQLite's null-safe = */
  | routine_invocation | parenthesized_value_expression | subquery
  ;

overlaps_predicate: value_expression OVERLAPS value_expression ;
member_predicate: value_expression MEMBER OF '(' value_expression ')' ;

match_predicate
  : MATCH '(' qualified_name_list ')' AGAINST '(' position_operand ')'
  | MATCH '(' qualified_name_list ')' AGAINST '(' position_operand search_modifier ')'
  ;
search_modifier
  : IN IDENTIFIER MODE                                          /* IN BOOLEAN MODE */
  | IN NATURAL LANGUAGE MODE
  | IN NATURAL LANGUAGE MODE WITH QUERY EXPANSION
  | WITH QUERY EXPANSION
  ;

/* PostgreSQL lets any query select no columns. Anywhere else that is likelier a mistake. */
exists_predicate
  : EXISTS subquery
  | EXISTS '(' SELECT from_clause ')'
  | EXISTS '(' SELECT from_clause where_clause ')'
  ;


/* Functions. Those that take plain arguments, such as COUNT and COALESCE, are names. */

routine_invocation
  : routine_name arguments
  | routine_name arguments filter_clause
  | routine_name arguments within_group_specification
  | routine_name arguments within_group_specification filter_clause
  ;
routine_name: qualified_name | LEFT | RIGHT | LIKE | IS | ISNULL ;

arguments
  : '(' ')'
  | '(' '*' ')'
  | '(' argument_list ')'
  | '(' argument_list order_by_clause ')'
  | '(' argument_list json_clauses ')'
  | '(' argument_list PASSING json_argument_list ')'
  | '(' argument_list PASSING json_argument_list json_clauses ')'
  | '(' argument_list order_by_clause json_clauses ')'
  | '(' json_output_clause ')'
  | '(' json_output_clause FORMAT JSON ')'
  | '(' set_quantifier argument_list ')'
  | '(' set_quantifier argument_list order_by_clause ')'
  | '(' argument_list separator_clause ')'
  | '(' argument_list order_by_clause separator_clause ')'
  | '(' set_quantifier argument_list separator_clause ')'
  | '(' set_quantifier argument_list order_by_clause separator_clause ')'
  | '(' argument_list USING identifier ')'
  | '(' argument_list null_treatment ')'
  ;
argument_list: argument | argument_list ',' argument ;
argument
  : value_expression
  | VARIADIC value_expression
  | identifier "=>" value_expression
  | VARIADIC identifier "=>" value_expression
  | json_name_and_value
  | array_elements
  ;
separator_clause: SEPARATOR STRING ;

/* SQL Server's (SELECT ...).value('.', 'int'). After a name, it is a routine_invocation. */
method_invocation
  : container '.' identifier arguments
  | routine_invocation '.' identifier arguments
  | CAST '(' value_expression AS data_type ')' '.' identifier arguments
  | method_invocation '.' identifier arguments
  | qualified_name SCOPE_QUALIFIER identifier arguments
  | SQLSERVER_CONVERT '(' data_type ',' value_expression ')' '.' identifier arguments
  | TRY_CAST '(' value_expression AS data_type ')' '.' identifier arguments
  | method_invocation '.' identifier
  ;

filter_clause: FILTER '(' where_clause ')' ;
within_group_specification: WITHIN GROUP '(' order_by_clause ')' ;

/* With commas alone between their arguments, these too are routine invocations. */
special_function
  : EXTRACT '(' extract_field FROM value_expression ')'
  | POSITION '(' position_operand IN value_expression ')'
  | SUBSTRING '(' value_expression FROM value_expression ')'
  | SUBSTRING '(' value_expression FOR value_expression ')'
  | SUBSTRING '(' value_expression FROM value_expression FOR value_expression ')'
  | SUBSTRING '(' value_expression SIMILAR value_expression ESCAPE value_expression ')'
  | OVERLAY '(' value_expression PLACING value_expression FROM value_expression ')'
  | OVERLAY '(' value_expression PLACING value_expression FROM value_expression FOR value_expression ')'
  | TRIM '(' trim_operands ')'
  | TRIM '(' trim_specification trim_operands ')'
  | TRIM '(' trim_specification value_expression_list ')'
  | COLLATION FOR '(' value_expression ')'
  | RAISE '(' IGNORE ')'
  | RAISE '(' conflict_resolution ',' value_expression ')'
  | PARSE '(' value_expression AS data_type opt_conversion ')'
  | TRY_PARSE '(' value_expression AS data_type opt_conversion ')'
  ;
extract_field: IDENTIFIER | STRING ;
position_operand: value_expression %prec complete_operand ;
trim_specification: LEADING | TRAILING | BOTH ;
trim_operands: FROM value_expression_list | value_expression FROM value_expression_list ;

window_function
  : routine_invocation over_clause
  | routine_invocation null_treatment over_clause
  ;
null_treatment: RESPECT NULLS | IGNORE NULLS ;
over_clause: OVER identifier | OVER window_specification ;

window_specification
  : '(' ')'
  | '(' identifier ')'
  | '(' window_specification_details ')'
  | '(' identifier window_specification_details ')'
  ;
window_specification_details
  : window_partition_clause
  | window_partition_clause order_by_clause
  | window_partition_clause order_by_clause window_frame_clause
  | window_partition_clause                 window_frame_clause
  |                         order_by_clause
  |                         order_by_clause window_frame_clause
  |                                         window_frame_clause
  ;
window_partition_clause: PARTITION BY value_expression_list ;
window_frame_clause
  : window_frame_units window_frame_extent
  | window_frame_units window_frame_extent window_frame_exclusion
  ;
window_frame_units: ROWS | RANGE | GROUPS ;
window_frame_extent: window_frame_bound | BETWEEN window_frame_bound AND window_frame_bound ;
window_frame_bound
  : UNBOUNDED PRECEDING | UNBOUNDED FOLLOWING | CURRENT ROW
  | value_expression PRECEDING | value_expression FOLLOWING
  ;
window_frame_exclusion: EXCLUDE CURRENT ROW | EXCLUDE GROUP | EXCLUDE TIES | EXCLUDE NO OTHERS ;


/* JSON and XML */

json_name_and_value: value_expression ':' value_expression | value_expression VALUE value_expression ;

json_clauses: json_clause | json_clauses json_clause ;
json_clause
  : json_output_clause
  | FORMAT JSON | FORMAT JSON PATH STRING | ENCODING identifier
  | json_uniqueness
  | WITHOUT json_wrapper | WITH json_wrapper
  | WITH CONDITIONAL json_wrapper | WITH UNCONDITIONAL json_wrapper
  | KEEP json_quotes | OMIT json_quotes
  | json_behavior ON NULL | json_behavior ON EMPTY | json_behavior ON ERROR
  ;
json_output_clause: RETURNING data_type | RETURNING data_type type_attributes ;
json_argument_list: json_argument | json_argument_list ',' json_argument ;
json_argument: value_expression AS identifier ;
json_uniqueness: WITH UNIQUE | WITH UNIQUE KEYS | WITHOUT UNIQUE | WITHOUT UNIQUE KEYS ;
json_key_uniqueness
  : CLAUSE_WITH UNIQUE | CLAUSE_WITH UNIQUE KEYS | WITHOUT UNIQUE | WITHOUT UNIQUE KEYS
  ;
json_wrapper: WRAPPER | ARRAY WRAPPER ;
json_quotes: QUOTES | QUOTES ON SCALAR IDENTIFIER ;
json_behavior
  : NULL | ABSENT | ERROR | TRUE | FALSE | UNKNOWN | EMPTY | EMPTY ARRAY | EMPTY OBJECT
  | DEFAULT value_expression
  ;

json_test: JSON %prec shorter_form | JSON VALUE | JSON ARRAY | JSON OBJECT | JSON SCALAR ;

json_table
  : JSON_TABLE '(' value_expression ',' json_path json_table_columns ')'
  | JSON_TABLE '(' value_expression ',' json_path json_table_columns json_behavior ON ERROR ')'
  | JSON_TABLE '(' value_expression ',' json_path PASSING json_argument_list json_table_columns ')'
  ;
json_path: STRING | STRING AS identifier ;
json_table_columns: COLUMNS '(' json_table_column_list ')' ;
json_table_column_list: json_table_column | json_table_column_list ',' json_table_column ;
json_table_column
  : column_name FOR ORDINALITY
  | column_name data_type opt_json_column_path
  | column_name data_type opt_json_column_path json_clauses
  | NESTED json_path json_table_columns
  | NESTED PATH json_path json_table_columns
  ;
opt_json_column_path: %empty | PATH STRING | EXISTS | EXISTS PATH STRING ;

/* In XMLELEMENT and XMLPI, the word before the name is NAME, too common a column to be a keyword. */
xml_function
  : XMLELEMENT '(' IDENTIFIER identifier ')'
  | XMLELEMENT '(' IDENTIFIER identifier ',' value_expression_list ')'
  | XMLPI '(' IDENTIFIER identifier ')'
  | XMLPI '(' IDENTIFIER identifier ',' value_expression ')'
  | XMLATTRIBUTES '(' select_list ')'
  | XMLFOREST '(' select_list ')'
  | XMLEXISTS '(' xml_query ')'
  | XMLPARSE '(' document_or_content value_expression ')'
  | XMLSERIALIZE '(' document_or_content value_expression AS data_type ')'
  ;
document_or_content: DOCUMENT | CONTENT ;
xml_query: value_expression PASSING opt_xml_passing value_expression opt_xml_passing ;
opt_xml_passing: %empty | BY REF | BY VALUE ;

xml_table
  : XMLTABLE '(' xml_query COLUMNS xml_table_column_list ')'
  | XMLTABLE '(' XMLNAMESPACES '(' select_list ')' ',' xml_query COLUMNS xml_table_column_list ')'
  ;
xml_table_column_list: xml_table_column | xml_table_column_list ',' xml_table_column ;
xml_table_column
  : column_name FOR ORDINALITY
  | column_name data_type
  | column_name data_type xml_column_options
  ;
xml_column_options: xml_column_option | xml_column_options xml_column_option ;
xml_column_option: PATH STRING | default_clause | NULL | NOT NULL ;


/* Queries. A query_expression is never a bare subquery, so that in ((SELECT 1))
   the parser need not decide whose the outer parentheses are. */

select_statement: query_expression | subquery ;
subquery: '(' query_expression ')' | '(' subquery ')' ;

query_expression
  :             query_expression_body
  |             query_term order_by_clause
  |             query_term order_by_clause result_clauses
  |             query_term                 result_clauses
  | with_clause query_term
  | with_clause query_term order_by_clause
  | with_clause query_term order_by_clause result_clauses
  | with_clause query_term                 result_clauses
  ;
query_term: query_expression_body | subquery ;
query_expression_body: query_specification | table_value_constructor | explicit_table | set_operation ;

set_operation
  : query_term UNION query_term
  | query_term UNION set_operation_options query_term %prec UNION
  | query_term EXCEPT query_term
  | query_term EXCEPT set_operation_options query_term %prec EXCEPT
  | query_term INTERSECT query_term
  | query_term INTERSECT set_operation_options query_term %prec INTERSECT
  ;
set_operation_options: set_quantifier | corresponding_spec | set_quantifier corresponding_spec ;
corresponding_spec: CORRESPONDING | CORRESPONDING BY column_list ;
set_quantifier: ALL | DISTINCT ;

table_value_constructor: VALUES row_list ;
row_list: row | row_list ',' row | explicit_row | row_list ',' explicit_row ;
explicit_row: ROW '(' value_expression_list ')' ;
row: '(' value_expression_list ')' ;

explicit_table: TABLE relation ;

query_specification
  : select_clause
  | select_clause             where_clause
  | select_clause             where_clause group_by_clause
  | select_clause                          group_by_clause
  | select_clause                                          having_clause
  | select_clause from_clause
  | select_clause from_clause                                            window_clause
  | select_clause from_clause                              having_clause
  | select_clause from_clause                              having_clause window_clause
  | select_clause from_clause              group_by_clause
  | select_clause from_clause              group_by_clause               window_clause
  | select_clause from_clause              group_by_clause having_clause
  | select_clause from_clause              group_by_clause having_clause window_clause
  | select_clause from_clause where_clause
  | select_clause from_clause where_clause                               window_clause
  | select_clause from_clause where_clause                 having_clause
  | select_clause from_clause where_clause                 having_clause window_clause
  | select_clause from_clause where_clause group_by_clause
  | select_clause from_clause where_clause group_by_clause               window_clause
  | select_clause from_clause where_clause group_by_clause having_clause
  | select_clause from_clause where_clause group_by_clause having_clause window_clause
  ;

select_clause
  : SELECT                    select_list %prec shorter_form
  | SELECT                    select_list into_clause
  | SELECT set_quantifier     select_list %prec shorter_form
  | SELECT set_quantifier     select_list into_clause
  | SELECT distinct_on_clause select_list %prec shorter_form
  | SELECT distinct_on_clause select_list into_clause
  | SELECT select_modifiers   select_list %prec shorter_form
  | SELECT select_modifiers   select_list into_clause
  ;
distinct_on_clause: DISTINCT ON '(' value_expression_list ')' ;
select_modifiers: select_modifier | set_quantifier select_modifier | select_modifiers select_modifier ;
select_modifier
  : top_clause
  | DISTINCTROW | HIGH_PRIORITY | STRAIGHT_JOIN | SQL_SMALL_RESULT | SQL_BIG_RESULT
  | SQL_BUFFER_RESULT | SQL_CACHE | SQL_NO_CACHE | SQL_CALC_FOUND_ROWS
  ;
top_clause
  : TOP top_quantity
  | TOP top_quantity PERCENT
  | TOP top_quantity         WITH TIES
  | TOP top_quantity PERCENT WITH TIES
  ;
top_quantity: NUMBER | parenthesized_value_expression | subquery ;
select_list: asterisk | derived_column | select_list ',' asterisk | select_list ',' derived_column ;
asterisk: '*' ;
derived_column
  : value_expression
  | value_expression as_clause
  | column_name EQUALS value_expression
  | select_assignment
  ;
select_assignment: VARIABLE EQUALS value_expression | VARIABLE "+=" value_expression ;
into_clause
  : INTO table_name_list
  | INTO TABLE table_name
  | INTO table_scope table_name
  | INTO table_scope TABLE table_name
  | INTO OUTFILE STRING opt_file_format
  | INTO DUMPFILE STRING
  ;

from_clause: FROM table_reference_list ;
table_reference_list: table_reference | table_reference_list ',' table_reference ;
table_reference: table_primary | joined_table | pivoted_table ;

table_primary
  : relation
  | relation             table_hint
  | relation correlation
  | relation correlation table_hint
  | relation table_portion
  | relation table_portion             table_hint
  | relation table_portion correlation
  | relation table_portion correlation table_hint
  | derived_table
  | derived_table correlation
  | table_function
  | table_function correlation
  | table_function AS '(' typed_column_list ')'
  | table_function correlation CLAUSE_WITH OFFSET as_clause     /* BigQuery's WITH ORDINALITY */
  | '(' table_reference ')'
  | '(' table_reference ')' correlation
  ;
relation: table_name | table_name '*' | ONLY table_name | ONLY '(' table_name ')' ;
relation_list: relation | relation_list ',' relation ;
derived_table: subquery %prec shorter_form | LATERAL subquery ;
table_function
  : table_function_call
  | table_function_call WITH_ORDINALITY
  | LATERAL table_function_call
  | LATERAL table_function_call WITH_ORDINALITY
  | table_function_call CLAUSE_WITH '(' result_column_list ')'
  ;
table_function_call
  : routine_name arguments
  | current_value
  | json_table
  | xml_table
  | ROWS FROM '(' row_source_list ')'
  | TABLE '(' value_expression ')'
  | special_function
  | VARIABLE '.' identifier arguments
  | OPENROWSET '(' BULK value_expression_list ')'
  | SCOPE_QUALIFIER identifier arguments
  ;
row_source_list: row_source | row_source_list ',' row_source ;
row_source: routine_name arguments | routine_name arguments AS '(' typed_column_list ')' ;
correlation: as_clause | as_clause column_list | as_clause '(' typed_column_list ')' ;
typed_column_list: typed_column | typed_column_list ',' typed_column ;
typed_column: column_name data_type | column_name data_type collate_clause ;
result_column_list: result_column | result_column_list ',' result_column ;
result_column: typed_column | typed_column STRING | typed_column AS JSON | typed_column STRING AS JSON ;

table_portion
  : partition_selection
  | PERIOD_FOR SYSTEM_TIME system_time_range
  | PERIOD_FOR PORTION OF identifier FROM point_in_time TO point_in_time
  ;
partition_selection: PARTITION '(' identifier_list ')' ;
system_time_range
  : ALL
  | AS OF point_in_time
  | BETWEEN point_in_time AND point_in_time
  | FROM point_in_time TO point_in_time
  | CONTAINED IN '(' point_in_time ',' point_in_time ')'
  ;
point_in_time
  : STRING | NUMBER | typed_literal | parameter | current_value | routine_name arguments
  | parenthesized_value_expression
  ;

table_hint
  : sample_clause | INDEXED BY identifier | NOT INDEXED
  | index_hints
  | CLAUSE_WITH '(' hint_list ')'
  | HINT_PARENTHESIS hint_list ')'
  ;
index_hints: index_hint | index_hints index_hint ;
index_hint
  : index_hint_kind index_or_key opt_index_hint_scope '(' ')'
  | index_hint_kind index_or_key opt_index_hint_scope '(' hinted_index_list ')'
  ;
index_hint_kind: USE | IGNORE | FORCE ;
index_or_key: INDEX | KEY ;
opt_index_hint_scope: %empty | FOR JOIN | FOR ORDER BY | FOR GROUP BY ;
hinted_index_list: hinted_index | hinted_index_list ',' hinted_index ;
hinted_index: identifier | PRIMARY ;
hint_list: hint | hint_list ',' hint | hint_list hint ;
hint: IDENTIFIER | IDENTIFIER '(' value_expression_list ')' | IDENTIFIER '=' hint_value ;
hint_value: identifier | NUMBER | '(' value_expression_list ')' ;

sample_clause
  : TABLESAMPLE routine_name arguments
  | TABLESAMPLE routine_name arguments REPEATABLE '(' value_expression ')'
  | TABLESAMPLE sample_size
  | TABLESAMPLE routine_name sample_size
  | TABLESAMPLE precision
  ;
sample_size
  : '(' value_expression sample_unit ')' | '(' value_expression sample_unit ')' REPEATABLE precision
  ;
sample_unit: PERCENT | ROWS ;

pivoted_table
  : table_reference PIVOT '(' routine_invocation FOR qualified_name IN column_list ')' as_clause
  | table_reference UNPIVOT '(' identifier FOR qualified_name IN column_list ')' as_clause
  ;

joined_table
  : table_reference join_operator table_reference join_specification
  | table_reference join_operator table_reference %prec shorter_form
  | table_reference CROSS JOIN table_primary %prec shorter_form
  | table_reference CROSS JOIN table_primary join_specification
  | table_reference NATURAL join_operator table_primary
  | table_reference CROSS APPLY table_primary
  | table_reference OUTER APPLY table_primary
  ;
join_operator: JOIN | join_type JOIN | join_type join_hint JOIN | STRAIGHT_JOIN ;
join_hint: LOOP | HASH | MERGE | REMOTE ;
join_type: INNER | LEFT | LEFT OUTER | RIGHT | RIGHT OUTER | FULL | FULL OUTER ;
join_specification: ON search_condition | USING column_list | USING column_list AS identifier ;

where_clause: WHERE search_condition | WHERE CURRENT OF identifier ;
having_clause: HAVING search_condition ;

group_by_clause
  : GROUP BY grouping_element_list
  | GROUP BY set_quantifier grouping_element_list
  | GROUP BY grouping_element_list CLAUSE_WITH ROLLUP
  | GROUP BY grouping_element_list CLAUSE_WITH CUBE
  ;
grouping_element_list: grouping_element | grouping_element_list ',' grouping_element ;
grouping_element
  : value_expression
  | '(' ')'
  | ROLLUP '(' value_expression_list ')'
  | CUBE '(' value_expression_list ')'
  | GROUPING SETS '(' grouping_element_list ')'
  | value_expression ASC
  | value_expression DESC
  ;

window_clause: WINDOW window_definition_list ;
window_definition_list: window_definition | window_definition_list ',' window_definition ;
window_definition: identifier AS window_specification ;

order_by_clause: ORDER BY sort_specification_list ;
sort_specification_list: sort_specification | sort_specification_list ',' sort_specification ;
sort_specification
  : value_expression
  | value_expression ordering_specification
  | value_expression ordering_specification null_ordering
  | value_expression                        null_ordering
  ;
ordering_specification: ASC | DESC | USING operator_symbol | USING explicit_operator ;
null_ordering: NULLS FIRST | NULLS LAST ;

result_clauses
  : row_limits | locking_clauses | row_limits locking_clauses | locking_clauses row_limits
  | result_options | row_limits result_options | locking_clauses into_clause
  ;
result_options
  : into_clause | into_clause locking_clauses
  | result_format_clause | query_hint_clause | result_format_clause query_hint_clause
  ;
result_format_clause: FOR XML option_list | FOR JSON option_list | FOR BROWSE ;
query_hint_clause: OPTION '(' query_hint_list ')' ;
query_hint_list: query_hint | query_hint_list ',' query_hint ;
query_hint
  : option
  | IDENTIFIER JOIN | IDENTIFIER UNION | IDENTIFIER GROUP | ORDER GROUP | IDENTIFIER ORDER
  | OPTIMIZE FOR UNKNOWN | OPTIMIZE FOR '(' assumed_value_list ')'
  | TABLE IDENTIFIER '(' value_expression_list ')'              /* TABLE HINT */
  ;
assumed_value_list: assumed_value | assumed_value_list ',' assumed_value ;
assumed_value: VARIABLE UNKNOWN | VARIABLE '=' value_expression ;
row_limits
  : limit_clause
  | limit_clause result_offset_clause
  | fetch_first_clause
  | fetch_first_clause result_offset_clause
  | result_offset_clause
  | result_offset_clause limit_clause
  | result_offset_clause fetch_first_clause
  ;
limit_clause: LIMIT value_expression | LIMIT ALL | LIMIT value_expression ',' value_expression ;
result_offset_clause: OFFSET value_expression | OFFSET value_expression row_or_rows ;
fetch_first_clause
  : FETCH first_or_next                      row_or_rows only_or_with_ties
  | FETCH first_or_next fetch_first_quantity row_or_rows only_or_with_ties
  ;
fetch_first_quantity: NUMBER | NUMBER PERCENT | parameter | parenthesized_value_expression | subquery ;
first_or_next: FIRST | NEXT ;
row_or_rows: ROW | ROWS ;
only_or_with_ties: ONLY | WITH TIES ;

locking_clauses: locking_clause | locking_clauses locking_clause ;
locking_clause
  : FOR lock_strength opt_lock_wait
  | FOR lock_strength OF qualified_name_list opt_lock_wait
  | FOR READ ONLY
  | LOCK IN SHARE MODE
  ;
lock_strength: UPDATE | NO KEY UPDATE | SHARE | KEY SHARE ;
opt_lock_wait: %empty | NOWAIT | SKIP LOCKED ;

with_clause
  : WITH with_list
  | WITH RECURSIVE with_list
  | WITH xml_namespaces
  | WITH xml_namespaces ',' with_list
  ;
xml_namespaces: XMLNAMESPACES '(' xml_namespace_list ')' ;
xml_namespace_list: xml_namespace | xml_namespace_list ',' xml_namespace ;
xml_namespace: STRING AS identifier | DEFAULT STRING ;
with_list: with_list_element | with_list ',' with_list_element ;
with_list_element
  : query_name opt_column_list AS opt_materialized '(' nested_statement ')'
  | query_name opt_column_list AS opt_materialized '(' nested_statement ')' search_or_cycle_clause
  ;
query_name: identifier ;
opt_materialized: %empty | MATERIALIZED | NOT MATERIALIZED ;
search_or_cycle_clause: search_clause | cycle_clause | search_clause cycle_clause ;
search_clause
  : SEARCH DEPTH FIRST BY column_name_list SET column_name
  | SEARCH BREADTH FIRST BY column_name_list SET column_name
  ;
cycle_clause
  : CYCLE column_name_list SET column_name USING column_name
  | CYCLE column_name_list SET column_name TO literal DEFAULT literal USING column_name
  ;


/* Changing data */

with_statement
  : with_clause insert_statement
  | with_clause update_statement
  | with_clause delete_statement
  | with_clause merge_statement
  ;

insert_statement
  : insert_clause insert_columns_and_source
  | insert_clause insert_columns_and_source                     returning_clause
  | insert_clause insert_columns_and_source on_conflict_clauses
  | insert_clause insert_columns_and_source on_conflict_clauses returning_clause
  | insert_clause insert_columns_and_source on_duplicate_key_clause
  | insert_clause insert_columns_and_source on_duplicate_key_clause returning_clause
  ;
insert_clause
  : INSERT INTO insertion_target
  | INSERT OR conflict_resolution INTO insertion_target
  | REPLACE INTO insertion_target
  | INSERT DIALECT insertion_target
  | REPLACE insertion_target
  | INSERT change_modifiers opt_into insertion_target
  | REPLACE change_modifiers opt_into insertion_target
  ;
opt_into: %empty | INTO ;
change_modifiers: change_modifier | change_modifiers change_modifier ;
change_modifier
  : LOW_PRIORITY | DELAYED | HIGH_PRIORITY | QUICK | IGNORE | TOP top_quantity
  | TOP top_quantity PERCENT
  ;
conflict_resolution: ABORT | FAIL | IGNORE | REPLACE | ROLLBACK ;
insertion_target
  : table_name | table_name AS identifier
  | table_name partition_selection
  | table_name CLAUSE_WITH '(' hint_list ')'
  ;
insert_columns_and_source
  : insert_source
  | override_clause insert_source
  | '(' update_target_list ')' insert_source
  | '(' update_target_list ')' override_clause insert_source
  | output_clauses output_source
  | '(' update_target_list ')' output_clauses output_source
  | '(' ')' insert_source
  | SET set_clause_list
  | SET set_clause_list row_alias
  ;
insert_source
  : query_expression | subquery | DEFAULT VALUES
  | VALUE row_list
  | VALUES DIALECT '(' ')'
  | table_value_constructor row_alias
  | procedure_call
  | explicit_table row_alias
  ;
/* Not one that starts with a parenthesis, which would continue the OUTPUT list. */
output_source: table_value_constructor | unbracketed_query | DEFAULT VALUES | procedure_call ;
row_alias: AS identifier opt_column_list ;
override_clause: OVERRIDING SYSTEM VALUE | OVERRIDING USER VALUE ;

on_conflict_clauses: on_conflict_clause | on_conflict_clauses on_conflict_clause ;
on_conflict_clause: ON CONFLICT conflict_action | ON CONFLICT conflict_target conflict_action ;
conflict_target: index_columns | index_columns where_clause | ON CONSTRAINT identifier ;
conflict_action
  : DO NOTHING
  | DO UPDATE SET set_clause_list
  | DO UPDATE SET set_clause_list where_clause
  ;
on_duplicate_key_clause: ON DUPLICATE KEY UPDATE set_clause_list ;

returning_clause: RETURNING select_list ;
output_clauses: output_clause | output_clauses output_clause ;
output_clause
  : OUTPUT select_list | OUTPUT select_list INTO table_name
  | OUTPUT select_list INTO table_name column_list
  ;

update_statement
  : update_clause SET set_clause_list
  | update_clause SET set_clause_list                          returning_clause
  | update_clause SET set_clause_list             where_clause
  | update_clause SET set_clause_list             where_clause returning_clause
  | update_clause SET set_clause_list             where_clause change_limit
  | update_clause SET set_clause_list from_clause
  | update_clause SET set_clause_list from_clause              returning_clause
  | update_clause SET set_clause_list from_clause where_clause
  | update_clause SET set_clause_list from_clause where_clause returning_clause
  | update_clause SET set_clause_list                          change_limit
  | update_clause SET set_clause_list             where_clause query_hint_clause
  | update_clause SET set_clause_list from_clause              query_hint_clause
  | update_clause SET set_clause_list from_clause where_clause query_hint_clause
  | update_clause SET set_clause_list query_hint_clause
  | update_clause SET set_clause_list output_clauses
  | update_clause SET set_clause_list output_clauses             where_clause
  | update_clause SET set_clause_list output_clauses from_clause
  | update_clause SET set_clause_list output_clauses from_clause where_clause
  ;
update_clause
  : UPDATE target_table
  | UPDATE OR conflict_resolution target_table
  | UPDATE change_modifiers target_table
  | UPDATE target_table joined_targets
  | UPDATE change_modifiers target_table joined_targets
  ;
/* MySQL changes several tables at once. */
joined_targets: joined_target | joined_targets joined_target ;
joined_target
  : ',' table_primary
  | join_operator table_primary
  | join_operator table_primary join_specification
  | CROSS JOIN table_primary
  ;
target_table
  : relation | relation as_clause | relation table_hint | relation as_clause table_hint
  | relation table_portion
  ;
change_limit: limit_clause | order_by_clause limit_clause | order_by_clause ;

set_clause_list: set_clause | set_clause_list ',' set_clause ;
set_clause
  : update_target '=' value_expression
  | '(' update_target_list ')' '=' value_expression
  | update_target "+=" value_expression
  | VARIABLE '=' value_expression
  | VARIABLE "+=" value_expression
  | update_target arguments
  ;
update_target_list: update_target | update_target_list ',' update_target ;
update_target: column_name | column_name column_path ;
column_path: subscript | '.' identifier | column_path subscript | column_path '.' identifier ;

delete_statement
  : DELETE FROM target_table
  | DELETE FROM target_table                           returning_clause
  | DELETE FROM target_table                           change_limit
  | DELETE FROM target_table              where_clause
  | DELETE FROM target_table              where_clause returning_clause
  | DELETE FROM target_table              where_clause change_limit
  | DELETE FROM target_table using_clause
  | DELETE FROM target_table using_clause              returning_clause
  | DELETE FROM target_table using_clause where_clause
  | DELETE FROM target_table using_clause where_clause returning_clause

  | DELETE change_modifiers FROM target_table
  | DELETE change_modifiers FROM target_table              change_limit
  | DELETE change_modifiers FROM target_table where_clause
  | DELETE change_modifiers FROM target_table where_clause change_limit
  | DELETE                  FROM several_targets using_clause
  | DELETE                  FROM several_targets using_clause where_clause
  | DELETE change_modifiers FROM several_targets using_clause where_clause
  | DELETE                  deleted_table_list from_clause
  | DELETE                  deleted_table_list from_clause where_clause
  | DELETE change_modifiers deleted_table_list from_clause
  | DELETE change_modifiers deleted_table_list from_clause where_clause
  | DELETE HISTORY FROM target_table
  | DELETE HISTORY FROM target_table BEFORE SYSTEM_TIME point_in_time
  | DELETE HISTORY FROM target_table BEFORE SYSTEM_TIME TRANSACTION point_in_time

  | DELETE DIALECT opt_top_and_from target_table                                         opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table                            where_clause opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table                from_clause              opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table                from_clause where_clause opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table output_clauses                          opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table output_clauses             where_clause opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table output_clauses from_clause              opt_query_hints
  | DELETE DIALECT opt_top_and_from target_table output_clauses from_clause where_clause opt_query_hints
  ;
using_clause: USING table_reference_list ;
several_targets: target_table ',' deleted_table_list | qualified_name '.' '*' ',' deleted_table_list ;
opt_top_and_from: %empty | FROM | top_clause | top_clause FROM ;
opt_query_hints: %empty | query_hint_clause ;
deleted_table_list: deleted_table | deleted_table_list ',' deleted_table ;
deleted_table: qualified_name | qualified_name '.' '*' ;

merge_statement
  : MERGE INTO target_table USING table_reference ON search_condition merge_when_clauses
  | MERGE INTO target_table USING table_reference ON search_condition merge_when_clauses returning_clause
  | MERGE DIALECT merge_target USING table_reference ON search_condition merge_when_clauses
  | MERGE DIALECT merge_target USING table_reference ON search_condition merge_when_clauses
      merge_options
  ;
merge_target
  : opt_into target_table
  | opt_into relation CLAUSE_WITH '(' hint_list ')' as_clause
  | top_clause opt_into target_table
  ;
merge_options: output_clauses | query_hint_clause | output_clauses query_hint_clause ;
merge_when_clauses: merge_when_clause | merge_when_clauses merge_when_clause ;
merge_when_clause
  : WHEN merge_match THEN merge_action
  | WHEN merge_match AND search_condition THEN merge_action
  ;
merge_match: MATCHED | NOT MATCHED | NOT MATCHED BY SOURCE | NOT MATCHED BY TARGET ;
merge_action
  : UPDATE SET set_clause_list
  | DELETE
  | INSERT merge_insert_values
  | INSERT '(' update_target_list ')' merge_insert_values
  | INSERT DEFAULT VALUES
  | DO NOTHING
  ;

merge_insert_values: VALUES row | override_clause VALUES row ;

truncate_table_statement: TRUNCATE opt_table relation_list opt_identity_restart opt_drop_behavior ;
opt_table: %empty | TABLE ;
opt_identity_restart: %empty | RESTART IDENTITY | CONTINUE IDENTITY ;

copy_statement
  : COPY table_name opt_column_list FROM copy_file opt_copy_options
  | COPY table_name opt_column_list FROM copy_file opt_copy_options where_clause
  | COPY table_name opt_column_list TO copy_file opt_copy_options
  | COPY BINARY table_name FROM copy_file
  | COPY BINARY table_name TO copy_file
  | COPY '(' nested_statement ')' TO copy_file opt_copy_options
  ;
copy_file: STDIN | STDOUT | STRING | PROGRAM STRING ;
opt_copy_options: %empty | WITH | opt_with utility_options | opt_with copy_option_list ;
copy_option_list: copy_option | copy_option_list copy_option ;
copy_option
  : BINARY | CSV | FREEZE | HEADER | OIDS
  | DELIMITER opt_as STRING | DELIMITERS STRING | NULL opt_as STRING
  | QUOTE opt_as STRING | ESCAPE opt_as STRING | ENCODING STRING
  | FORCE QUOTE '*' | FORCE QUOTE identifier_list
  | FORCE NULL identifier_list | FORCE NOT NULL identifier_list
  ;

/* The lines that follow COPY ... FROM STDIN in a script. */
copy_data: "\\." | copy_rows "\\." ;
copy_rows: COPY_ROW | copy_rows COPY_ROW ;


/* Parts of many statements */

opt_as: %empty | AS ;
opt_with: %empty | WITH ;
opt_or_replace: %empty | OR REPLACE | OR ALTER ;
opt_if_exists: %empty | IF EXISTS ;
opt_if_not_exists: %empty | IF NOT EXISTS ;
opt_concurrently: %empty | CONCURRENTLY ;
opt_drop_behavior: %empty | CASCADE | RESTRICT ;

/* (fillfactor = 70, autovacuum_enabled) */
properties: '(' property_list ')' ;
property_list: property | property_list ',' property ;
property
  : property_name
  | property_name '=' property_value
  | property_name '=' property_value ON PARTITIONS '(' partition_range_list ')'
  | CLUSTERED COLUMNSTORE INDEX | CLUSTERED INDEX index_columns
  ;
partition_range_list: partition_range | partition_range_list ',' partition_range ;
partition_range: NUMBER | NUMBER TO NUMBER ;
property_name: qualified_name | RESERVED_WORD | RESERVED_WORD '.' property_name ;
property_value
  : data_type | signed_number | character_string | operator_name | explicit_operator
  | TRUE | FALSE | RESERVED_WORD
  | ON '(' option_value_list ')' | signed_number property_unit
  ;
property_unit: MINUTES | DAYS | WEEKS | MONTHS | YEARS | PERCENT ;
with_properties: WITH properties ;
opt_with_properties: %empty | with_properties ;

/* (FORMAT csv, HEADER) */
utility_options: '(' utility_option_list ')' ;
utility_option_list: utility_option | utility_option_list ',' utility_option ;
utility_option
  : property_name
  | property_name setting_value
  | property_name '*'
  | property_name column_list
  ;

/* OPTIONS (host 'db', SET port '5432') */
generic_options: OPTIONS '(' generic_option_list ')' ;
opt_generic_options: %empty | generic_options ;
generic_option_list: generic_option | generic_option_list ',' generic_option ;
generic_option
  : property_name STRING
  | ADD property_name STRING
  | SET property_name STRING
  | DROP property_name
  | SET property_name DOLLAR_QUOTED_STRING
  | property_name DOLLAR_QUOTED_STRING
  ;

/* The options of SQL Server's commands are a few words and perhaps a value each:
   RECOVERY FULL, ROOT('a'), DISK = 'b', MAXSIZE = 10 MB. */
option_list: option | option_list ',' option ;
option
  : option_name %prec shorter_form
  | option_name option_value
  | option_name '=' option_value
  | option_name '=' option_words
  | option_name '=' option_words '(' option_value_list ')'
  | option_name '=' '(' option_value_list ')'
  | option_name '(' option_value_list ')'
  | ORDER key_parts
  | MOVE moved_file TO moved_file
  ;
moved_file: STRING | VARIABLE ;
option_name: option_words ;
option_words: identifier | option_words identifier | option_words '.' identifier ;
option_value
  : STRING | STRING IDENTIFIER | signed_number | signed_number IDENTIFIER
  | NUMBER '%' | VARIABLE
  | NULL | FULL | ALL | DEFAULT | PRIMARY | ON %prec shorter_form | ON '(' option_value_list ')'
 
  ;
option_value_list
  : option | option_value | option_value_list ',' option | option_value_list ',' option_value
  ;
opt_with_options: %empty %prec shorter_form | WITH option_list | WITH '(' option_list ')' ;


/* Schemas, tables and views */

schema_definition
  : CREATE SCHEMA opt_if_not_exists schema_name_clause
  | CREATE SCHEMA opt_if_not_exists schema_name_clause schema_elements
  ;
schema_name_clause
  : identifier | AUTHORIZATION role_name | identifier AUTHORIZATION role_name
  | identifier character_set_options
  ;
schema_elements: schema_element | schema_elements schema_element ;
schema_element
  : table_definition | view_definition | index_definition | sequence_generator_definition
  | domain_definition | trigger_definition | grant_statement
  ;

table_definition
  : CREATE opt_modifiers TABLE opt_if_not_exists table_name table_contents_source
  | CREATE OR REPLACE opt_modifiers TABLE opt_if_not_exists table_name table_contents_source
  ;

/* Shared by tables, views, sequences and triggers, as it comes before the word that tells. */
opt_modifiers: %empty | table_scope | FOREIGN | EXTERNAL ;
table_scope
  : TEMPORARY | TEMP | UNLOGGED
  | GLOBAL TEMPORARY | GLOBAL TEMP | LOCAL TEMPORARY | LOCAL TEMP
  ;

table_contents_source
  : table_elements opt_table_options
  | table_elements table_options partition_definitions
  | table_elements opt_table_options as_subquery_clause
  | opt_table_options as_subquery_clause
  | OF qualified_name opt_table_elements opt_table_options
  | PARTITION OF table_name opt_table_elements partition_bound opt_table_options
  | LIKE table_name
  | opt_table_options unbracketed_query
  | table_elements table_options unbracketed_query
  | table_elements DIALECT unbracketed_query
  | table_elements opt_table_options AS NODE
  | table_elements opt_table_options AS EDGE
  ;
as_subquery_clause: AS select_statement opt_with_data | AS execute_statement opt_with_data ;
/* MySQL needs no AS. */
unbracketed_query
  : query_specification | query_specification order_by_clause | query_specification result_clauses
  ;
opt_with_data: %empty | WITH DATA | WITH NO DATA ;

opt_table_elements: %empty | table_elements ;
table_elements: '(' ')' | '(' table_element_list ')' | '(' table_element_list LAST_COMMA ')' ;
table_element_list: table_element | table_element_list ',' table_element ;
table_element
  : column_definition | table_constraint_definition | like_clause
  | table_index_definition | table_period_definition
  ;

like_clause: LIKE table_name | LIKE table_name like_options ;
like_options: like_option | like_options like_option ;
like_option: INCLUDING IDENTIFIER | INCLUDING ALL | EXCLUDING IDENTIFIER | EXCLUDING ALL ;

opt_table_options: %empty | table_options ;
table_options: table_option | table_options table_option | table_options ',' table_option ;
table_option
  : INHERITS '(' table_name_list ')'
  | PARTITION BY IDENTIFIER index_columns
  | USING identifier
  | with_properties
  | WITH OIDS | WITHOUT OIDS | WITHOUT ROWID | STRICT
  | ON COMMIT DROP | ON COMMIT DELETE ROWS | ON COMMIT PRESERVE ROWS
  | TABLESPACE identifier
  | SERVER identifier opt_generic_options
  | storage_option | partition_option | filegroup_clause | WITH SYSTEM VERSIONING
  | TEXTIMAGE_ON filegroup | FILESTREAM_ON filegroup
  | WITH view_option | SCHEMABINDING | VIEW_METADATA
  ;

/* MySQL's. Most of its options need no = sign, but only the usual ones may lack it here. */
storage_option
  : ENGINE opt_equals setting_value
  | AUTO_INCREMENT opt_equals NUMBER
  | COMMENT opt_equals STRING
  | ROW_FORMAT opt_equals setting_value
  | character_set_option
  | IDENTIFIER '=' setting_value
  | DATA DIRECTORY opt_equals STRING | INDEX DIRECTORY opt_equals STRING
  | UNION '=' '(' table_name_list ')'
  ;
opt_equals: %empty | '=' ;
character_set_options: character_set_option | character_set_options character_set_option ;
character_set_option
  : opt_default character_set_words opt_equals setting_value
  | opt_default COLLATE opt_equals setting_value
  | DEFAULT ENCRYPTION opt_equals STRING
  ;

/* What follows MySQL's PARTITION BY RANGE (a), and its other methods. */
partition_option
  : PARTITION BY partition_method
  | SUBPARTITION BY IDENTIFIER index_columns
  | SUBPARTITION BY partition_method
  | PARTITIONS NUMBER | SUBPARTITIONS NUMBER
  ;
partition_method
  : LINEAR IDENTIFIER index_columns | IDENTIFIER COLUMNS index_columns | IDENTIFIER '(' ')'
  | SYSTEM_TIME opt_history_limit | SYSTEM_TIME opt_history_limit AUTO
  ;
opt_history_limit
  : %empty | LIMIT NUMBER | INTERVAL NUMBER interval_unit | INTERVAL NUMBER interval_unit STARTS STRING
  ;
partition_definitions: '(' partition_definition_list ')' ;
partition_definition_list: partition_definition | partition_definition_list ',' partition_definition ;
partition_definition
  : PARTITION identifier opt_partition_values opt_storage_options
  | PARTITION identifier opt_partition_values opt_storage_options partition_definitions
  | SUBPARTITION identifier opt_storage_options
  ;
opt_partition_values
  : %empty | VALUES LESS THAN row | VALUES LESS THAN MAXVALUE | VALUES IN row | HISTORY | CURRENT
  ;
opt_storage_options: %empty | storage_options ;
storage_options: storage_option | storage_options storage_option ;

filegroup_clause: ON filegroup ;
filegroup: identifier %prec shorter_form | PRIMARY | STRING | identifier '(' identifier ')' ;

table_index_definition
  : index_kind opt_table_index_name opt_index_method key_parts opt_index_options
  | index_kind opt_table_index_name index_layout key_parts opt_index_options
  | index_kind opt_table_index_name index_layout key_parts opt_index_options where_clause
  | index_kind opt_table_index_name index_layout
  ;
index_kind: index_or_key | FULLTEXT | FULLTEXT index_or_key | SPATIAL | SPATIAL index_or_key ;
opt_table_index_name: %empty | identifier | IF NOT EXISTS | IF NOT EXISTS identifier ;
index_layout: clustering | UNIQUE | UNIQUE clustering | COLUMNSTORE | clustering COLUMNSTORE ;
clustering: CLUSTERED | NONCLUSTERED ;
/* No bare expression, or the column `key varchar(10)` would be an index. */
key_parts: '(' key_part_list ')' ;
key_part_list: key_part | key_part_list ',' key_part ;
key_part: key_value | key_value ASC | key_value DESC ;
key_value: identifier | column_prefix | identifier precision | parenthesized_value_expression ;
column_prefix: identifier LENGTH_PARENTHESIS NUMBER ')' ;

table_period_definition: PERIOD opt_if_not_exists FOR identifier '(' column_name ',' column_name ')' ;

partition_bound
  : DEFAULT
  | FOR VALUES IN row
  | FOR VALUES FROM row TO row
  | FOR VALUES WITH utility_options
  ;

column_definition
  : column_name
  | column_name data_type
  | column_name data_type column_options
  | column_name           column_options
  | column_name affinity_type
  | column_name affinity_type column_options
  | column_name WITH OPTIONS column_options
  | column_name data_type type_attributes
  | column_name data_type type_attributes column_options
  | column_name WITH OPTIONS
  ;
column_options: column_option | column_options column_option ;
column_option
  : default_clause | identity_column_specification | generation_clause | collate_clause
  | column_constraint_definition | constraint_characteristic | generic_options
  | COMPRESSION identifier | STORAGE identifier
  | AUTO_INCREMENT | COMMENT STRING | automatic_update_clause | VISIBLE | INVISIBLE | SRID NUMBER
  | PERSISTED | ROWGUIDCOL | SPARSE | FILESTREAM | HIDDEN
  | MASKED WITH properties | ENCRYPTED WITH properties
  | INDEX identifier | INDEX identifier clustering | INDEX identifier key_parts
  ;
default_clause: DEFAULT value_expression %prec complete_operand ;
automatic_update_clause
  : AUTOMATIC_ON UPDATE current_value
  | AUTOMATIC_ON UPDATE routine_name arguments
  ;
identity_column_specification
  : GENERATED generation_time AS IDENTITY
  | GENERATED generation_time AS IDENTITY '(' sequence_generator_options ')'
  | IDENTITY
  | IDENTITY '(' signed_number ',' signed_number ')'
  ;
generation_time: ALWAYS | BY DEFAULT ;
generation_clause
  : GENERATED generation_time AS '(' value_expression ')' opt_generated_storage
  | AS '(' value_expression ')' opt_generated_storage
  | COMPUTED_AS value_expression %prec complete_operand
  | GENERATED generation_time AS ROW START
  | GENERATED generation_time AS ROW END
  ;
opt_generated_storage: %empty | STORED | VIRTUAL | PERSISTENT ;

column_constraint_definition
  : column_constraint
  | constraint_name_definition column_constraint
  | constraint_name_definition default_clause
  ;
constraint_name_definition: CONSTRAINT identifier ;
column_constraint
  : NULL
  | NULL conflict_clause
  | NOT NULL
  | NOT NULL conflict_clause
  | unique_specification %prec shorter_form
  | unique_specification index_parameters %prec shorter_form
  | check_constraint_definition
  | references_specification
  | FOREIGN KEY references_specification
  | PRIMARY KEY clustering index_columns %prec shorter_form
  | PRIMARY KEY clustering index_columns index_parameters %prec shorter_form
  | PRIMARY KEY KEY_PARENTHESIS index_column_list ')'
  | FOREIGN KEY KEY_PARENTHESIS column_name_list ')' references_specification
  ;
unique_specification
  : UNIQUE %prec shorter_form | UNIQUE nulls_distinctness | PRIMARY KEY
  | UNIQUE index_or_key | UNIQUE clustering | PRIMARY KEY clustering
  ;
nulls_distinctness: NULLS DISTINCT | NULLS NOT DISTINCT ;
index_parameters: index_parameter | index_parameters index_parameter ;
index_parameter
  : ASC | DESC | AUTOINCREMENT | conflict_clause
  | INCLUDE column_list | with_properties | USING INDEX TABLESPACE identifier
  | filegroup_clause | WITH FILLFACTOR '=' NUMBER
  ;
conflict_clause: ON CONFLICT conflict_resolution ;
check_constraint_definition
  : CHECK '(' search_condition ')'
  | CHECK NOT FOR REPLICATION '(' search_condition ')'
  ;

references_specification
  : REFERENCES table_name opt_column_list
  | REFERENCES table_name opt_column_list referential_options
  ;
referential_options: referential_option | referential_options referential_option ;
referential_option: MATCH FULL | MATCH PARTIAL | MATCH SIMPLE | update_rule | delete_rule ;
update_rule: ON UPDATE referential_action ;
delete_rule: ON DELETE referential_action ;
referential_action
  : CASCADE | RESTRICT | NO ACTION | SET NULL opt_column_list | SET DEFAULT opt_column_list
  ;

table_constraint_definition
  : table_constraint
  | table_constraint constraint_characteristics
  | constraint_name_definition table_constraint
  | constraint_name_definition table_constraint constraint_characteristics
  | CONSTRAINT table_constraint
  ;
table_constraint
  : unique_constraint_definition
  | referential_constraint_definition
  | check_constraint_definition
  | exclusion_constraint_definition
  ;
unique_constraint_definition
  : unique_specification index_columns
  | unique_specification index_columns index_parameters
  | unique_specification USING INDEX identifier
  | unique_specification index_columns key_options
  | unique_specification key_name index_columns
  | unique_specification key_name index_columns key_options
  ;
key_name
  : identifier | USING identifier | identifier USING identifier
  | IF NOT EXISTS | IF NOT EXISTS identifier
  ;
key_options: key_option | key_options key_option ;
key_option
  : USING identifier | COMMENT STRING | KEY_BLOCK_SIZE opt_equals NUMBER | WITH PARSER identifier
  | VISIBLE | INVISIBLE | IGNORED
  ;
referential_constraint_definition
  : FOREIGN KEY column_list references_specification
  | FOREIGN KEY key_name column_list references_specification
  ;
exclusion_constraint_definition
  : EXCLUDE opt_index_method '(' exclusion_list ')' opt_index_options
  | EXCLUDE opt_index_method '(' exclusion_list ')' opt_index_options WHERE '(' search_condition ')'
  ;
exclusion_list: exclusion | exclusion_list ',' exclusion ;
exclusion: index_column WITH operator_name | index_column WITH explicit_operator ;

constraint_characteristics: constraint_characteristic | constraint_characteristics constraint_characteristic ;
constraint_characteristic
  : DEFERRABLE | NOT DEFERRABLE | INITIALLY DEFERRED | INITIALLY IMMEDIATE
  | ENFORCED | NOT ENFORCED | NOT VALID | NO INHERIT | NOT FOR REPLICATION
  ;

virtual_table_definition
  : CREATE VIRTUAL TABLE opt_if_not_exists table_name USING identifier
  | CREATE VIRTUAL TABLE opt_if_not_exists table_name USING identifier '(' ')'
  | CREATE VIRTUAL TABLE opt_if_not_exists table_name USING identifier '(' module_argument_list ')'
  ;
module_argument_list: module_argument | module_argument_list ',' module_argument ;
module_argument
  : column_definition
  | column_name '=' setting_value
  | column_name '=' setting_value module_words
  | '+' column_definition
  | signed_number
  | column_name '=' identifier '.' identifier
  ;

module_words: column_name | module_words column_name ;

view_definition
  : CREATE opt_modifiers view_kind opt_if_not_exists table_name opt_column_list opt_table_options
      AS select_statement opt_view_ending
  | CREATE OR REPLACE opt_modifiers view_kind table_name opt_column_list opt_table_options
      AS select_statement opt_view_ending
  | CREATE view_attributes VIEW opt_if_not_exists table_name opt_column_list
      AS select_statement opt_view_ending
  | CREATE OR REPLACE view_attributes VIEW table_name opt_column_list
      AS select_statement opt_view_ending
  | CREATE OR ALTER VIEW table_name opt_column_list opt_table_options
      AS select_statement opt_view_ending
  ;
view_kind: VIEW | RECURSIVE VIEW | MATERIALIZED VIEW ;
view_option: SCHEMABINDING | ENCRYPTION | VIEW_METADATA ;
view_attributes
  : view_attribute | definer_clause | view_attributes view_attribute
  | view_attributes definer_clause
  ;
view_attribute: ALGORITHM '=' identifier | SQL SECURITY DEFINER | SQL SECURITY INVOKER ;
definer_clause: DEFINER '=' account ;
opt_view_ending
  : %empty | WITH DATA | WITH NO DATA
  | WITH CHECK OPTION | WITH CASCADED CHECK OPTION | WITH LOCAL CHECK OPTION
  | WITH NO SCHEMA BINDING
  ;

index_definition
  : CREATE opt_unique INDEX opt_concurrently opt_index_name ON relation opt_index_method
      index_columns opt_index_options
  | CREATE opt_unique INDEX opt_concurrently opt_index_name ON relation opt_index_method
      index_columns opt_index_options where_clause
  | CREATE opt_unique INDEX opt_concurrently opt_index_name ON relation opt_index_method
      index_columns opt_index_options where_clause index_storage
  | CREATE opt_unique INDEX opt_concurrently opt_index_name USING identifier ON relation
      index_columns opt_index_options
  | CREATE index_type INDEX opt_index_name ON relation index_columns opt_index_options
  | CREATE index_type INDEX opt_index_name ON relation index_columns opt_index_options where_clause
  | CREATE index_type INDEX opt_index_name ON relation index_columns opt_index_options
      where_clause index_storage
  | CREATE index_type INDEX opt_index_name ON relation opt_index_storage
  ;
opt_unique: %empty | UNIQUE ;
index_type
  : FULLTEXT | SPATIAL | XML | PRIMARY XML
  | clustering | UNIQUE clustering | COLUMNSTORE | clustering COLUMNSTORE
  ;
opt_index_storage: %empty | index_storage ;
index_storage: with_properties | filegroup_clause | with_properties filegroup_clause ;
opt_index_name: %empty | qualified_name | STRING | IF NOT EXISTS qualified_name ;
opt_index_method: %empty | USING identifier ;
index_columns: '(' index_column_list ')' ;
index_column_list: index_column | index_column_list ',' index_column ;
index_column
  : sort_specification
  | sort_specification AUTOINCREMENT
  | value_expression operator_class
  | value_expression operator_class ordering_specification
  | value_expression operator_class ordering_specification null_ordering
  | value_expression operator_class                        null_ordering
  | column_prefix | column_prefix ASC | column_prefix DESC
  | value_expression WITHOUT OVERLAPS
  | value_expression LANGUAGE NUMBER
  ;
operator_class: qualified_name | qualified_name properties ;
opt_index_options: %empty | index_options ;
index_options: index_option | index_options index_option ;
index_option
  : INCLUDE column_list | nulls_distinctness | with_properties
  | TABLESPACE identifier | USING INDEX TABLESPACE identifier
  | key_option | alteration_option | filegroup_clause | WITH FILLFACTOR '=' NUMBER
  | KEY INDEX identifier
  ;
alteration_option: ALGORITHM opt_equals setting_value | LOCK opt_equals setting_value ;

sequence_generator_definition
  : CREATE opt_modifiers SEQUENCE opt_if_not_exists qualified_name
  | CREATE opt_modifiers SEQUENCE opt_if_not_exists qualified_name sequence_generator_options
  ;
sequence_generator_options
  : sequence_generator_option
  | sequence_generator_options sequence_generator_option
  ;
sequence_generator_option
  : AS data_type
  | START opt_with signed_number
  | RESTART | RESTART opt_with signed_number
  | INCREMENT signed_number | INCREMENT BY signed_number
  | MINVALUE signed_number | NO MINVALUE
  | MAXVALUE signed_number | NO MAXVALUE
  | CYCLE | NO CYCLE
  | CACHE signed_number
  | OWNED BY qualified_name
  | SEQUENCE IDENTIFIER qualified_name                          /* SEQUENCE NAME */
  | NOCACHE | NO CACHE | NOCYCLE | NOMINVALUE | NOMAXVALUE | ORDER | NOORDER
  ;

assertion_definition
  : CREATE ASSERTION qualified_name check_constraint_definition
  | CREATE ASSERTION qualified_name check_constraint_definition constraint_characteristics
  ;

statistics_definition
  : CREATE STATISTICS opt_index_name opt_column_list ON value_expression_list from_clause
  ;


/* Types */

domain_definition
  : CREATE DOMAIN qualified_name opt_as data_type
  | CREATE DOMAIN qualified_name opt_as data_type column_options
  ;

user_defined_type_definition
  : CREATE TYPE qualified_name
  | CREATE TYPE qualified_name properties
  | CREATE TYPE qualified_name AS '(' ')'
  | CREATE TYPE qualified_name AS '(' typed_column_list ')'
  | CREATE TYPE qualified_name AS ENUM '(' ')'
  | CREATE TYPE qualified_name AS ENUM '(' string_list ')'
  | CREATE TYPE qualified_name AS RANGE properties
  | CREATE TYPE qualified_name AS TABLE table_elements opt_with_properties
  | CREATE TYPE qualified_name FROM data_type
  | CREATE TYPE qualified_name FROM data_type NULL
  | CREATE TYPE qualified_name FROM data_type NOT NULL
  | CREATE TYPE qualified_name EXTERNAL IDENTIFIER qualified_name
  ;
string_list: character_string | string_list ',' character_string ;

user_defined_cast_definition: CREATE CAST cast_signature cast_method opt_cast_context ;
cast_signature: '(' data_type AS data_type ')' ;
cast_method
  : WITH FUNCTION routine_designator | WITHOUT FUNCTION | WITH INOUT
  | WITH FUNCTION routine_designator FOR qualified_name
  | WITH specific_routine_type routine_designator
  | WITH specific_routine_type routine_designator FOR qualified_name
  ;
specific_routine_type
  : ROUTINE | PROCEDURE | method_type | SPECIFIC routine_type | SPECIFIC method_type
  ;
method_type: METHOD | INSTANCE METHOD | STATIC METHOD | CONSTRUCTOR METHOD ;
opt_cast_context: %empty | AS ASSIGNMENT | AS IMPLICIT ;

transform_definition
  : CREATE opt_or_replace TRANSFORM FOR data_type LANGUAGE identifier '(' transform_element_list ')'
  ;
transform_element_list: transform_element | transform_element_list ',' transform_element ;
transform_element
  : FROM SQL WITH FUNCTION routine_designator
  | TO SQL WITH FUNCTION routine_designator
  ;

collation_definition
  : CREATE COLLATION opt_if_not_exists qualified_name properties
  | CREATE COLLATION opt_if_not_exists qualified_name FROM qualified_name
  ;

conversion_definition
  : CREATE CONVERSION qualified_name FOR STRING TO STRING FROM qualified_name
  | CREATE DEFAULT CONVERSION qualified_name FOR STRING TO STRING FROM qualified_name
  ;

text_search_definition: CREATE text_search_object_type qualified_name properties ;
text_search_object_type
  : TEXT SEARCH CONFIGURATION | TEXT SEARCH DICTIONARY | TEXT SEARCH PARSER | TEXT SEARCH TEMPLATE
  ;


/* Routines, operators and triggers */

function_definition
  : CREATE opt_or_replace FUNCTION routine_name parameter_declarations routine_details
  | CREATE opt_or_replace FUNCTION routine_name parameter_declarations returns_clause routine_details
  | CREATE routine_prefix FUNCTION routine_name parameter_declarations returns_clause routine_details
  | CREATE opt_or_replace FUNCTION IF NOT EXISTS routine_name parameter_declarations returns_clause
      routine_details
  ;
procedure_definition
  : CREATE opt_or_replace PROCEDURE routine_name parameter_declarations routine_details
  | CREATE routine_prefix PROCEDURE routine_name parameter_declarations routine_details
  | CREATE opt_or_replace PROCEDURE IF NOT EXISTS routine_name parameter_declarations routine_details
  | CREATE opt_or_replace PROCEDURE routine_name procedure_details
  | CREATE opt_or_replace PROC routine_name procedure_details
  | CREATE opt_or_replace PROC routine_name parameter_declarations batch_body
  ;
routine_prefix: definer_clause | OR REPLACE definer_clause ;

/* SQL Server's parameters need no parentheses, and its body runs to the end of the batch. */
procedure_details: batch_body | variable_parameter_list batch_body ;
variable_parameter_list: variable_parameter | variable_parameter_list ',' variable_parameter ;
batch_body
  : opt_module_options AS batch_statements %prec shorter_form
  | opt_module_options AS EXTERNAL IDENTIFIER qualified_name    /* EXTERNAL NAME */
  ;
opt_module_options
  : %empty | WITH module_option_list | FOR REPLICATION | WITH module_option_list FOR REPLICATION
  ;
module_option_list: module_option | module_option_list ',' module_option ;
module_option
  : ENCRYPTION | RECOMPILE | SCHEMABINDING | NATIVE_COMPILATION | INLINE '=' setting_value
  | RETURNS NULL ON NULL INPUT | CALLED ON NULL INPUT
  | EXECUTE AS setting_value
  ;

/* A body in a string may stand anywhere among the characteristics. */
routine_details
  : opt_routine_characteristics routine_body
  | opt_routine_characteristics external_body opt_routine_characteristics
  | opt_routine_characteristics AS batch_statements %prec shorter_form
  | opt_routine_characteristics AS EXTERNAL IDENTIFIER qualified_name
  | opt_routine_characteristics batch_statements %prec shorter_form
  ;
external_body: AS character_string | AS character_string ',' character_string ;
routine_body
  : return_statement | BEGIN ATOMIC END | BEGIN ATOMIC body_statements END
  | compound_statement | if_statement | case_statement
  | query_specification | insert_statement | update_statement | delete_statement | call_statement
  ;
body_statements: body_statement ';' | body_statements body_statement ';' | body_statements ';' ;
return_statement: RETURN value_expression | RETURN | RETURN DIALECT select_statement ;

parameter_declarations: '(' ')' | '(' parameter_declaration_list ')' ;
parameter_declaration_list
  : parameter_declaration
  | parameter_declaration_list ',' parameter_declaration
  ;
parameter_declaration
  :                               parameter_type opt_parameter_default
  |                parameter_name parameter_type opt_parameter_default
  | parameter_mode                parameter_type opt_parameter_default
  | parameter_mode parameter_name parameter_type opt_parameter_default
  | parameter_name parameter_mode parameter_type opt_parameter_default
  | variable_parameter
  ;
variable_parameter
  : VARIABLE opt_as data_type opt_parameter_default
  | VARIABLE opt_as data_type opt_parameter_default parameter_direction
  | VARIABLE opt_as data_type NULL opt_parameter_default
  | VARIABLE opt_as data_type NULL opt_parameter_default parameter_direction
  ;
parameter_direction: OUT | OUTPUT | READONLY ;
parameter_mode: IN | OUT | INOUT | IN OUT | VARIADIC ;
parameter_name: identifier | LEFT | RIGHT ;
parameter_type
  : data_type | data_type type_attributes | data_type type_attributes collate_clause
  | qualified_name '%' TYPE
  ;
opt_parameter_default: %empty | DEFAULT value_expression | '=' value_expression ;

returns_clause
  : RETURNS parameter_type
  | RETURNS SETOF parameter_type
  | RETURNS TABLE '(' parameter_declaration_list ')'
  | RETURNS TABLE
  | RETURNS VARIABLE TABLE table_elements
  ;

opt_routine_characteristics: %empty | routine_characteristics ;
routine_characteristics: routine_characteristic | routine_characteristics routine_characteristic ;
routine_characteristic
  : language_clause
  | IMMUTABLE | STABLE | VOLATILE | DETERMINISTIC | NOT DETERMINISTIC
  | LEAKPROOF | NOT LEAKPROOF | WINDOW
  | STRICT | CALLED ON NULL INPUT
  | SECURITY DEFINER | SECURITY INVOKER | EXTERNAL SECURITY DEFINER | EXTERNAL SECURITY INVOKER
  | NO SQL | CONTAINS SQL | READS SQL DATA | MODIFIES SQL DATA
  | RETURNS NULL ON NULL INPUT
  | PARALLEL IDENTIFIER | COST NUMBER | ROWS NUMBER | SUPPORT qualified_name
  | TRANSFORM transform_type_list
  | SET setting | reset_statement
  | COMMENT STRING | SQL SECURITY DEFINER | SQL SECURITY INVOKER
  | WITH module_option_list | with_properties
  ;
language_clause: LANGUAGE identifier | LANGUAGE STRING ;
transform_type_list: FOR TYPE data_type | transform_type_list ',' FOR TYPE data_type ;

routine_type: FUNCTION | PROCEDURE | ROUTINE ;
routine_designator: routine_name | routine_name parameter_declarations ;
routine_designator_list: routine_designator | routine_designator_list ',' routine_designator ;

aggregate_definition
  : CREATE opt_or_replace AGGREGATE aggregate_designator properties
  | CREATE opt_or_replace AGGREGATE routine_name '(' identifier '=' property_value ',' property_list ')'
  ;
aggregate_designator
  : routine_name '(' aggregate_parameter_list ')'
  | routine_name '(' '*' ')'
  | routine_name '(' ORDER BY aggregate_parameter_list ')'
  | routine_name '(' aggregate_parameter_list ORDER BY aggregate_parameter_list ')'
  ;
aggregate_parameter_list: aggregate_parameter | aggregate_parameter_list ',' aggregate_parameter ;
aggregate_parameter
  : data_type | parameter_name data_type
  | parameter_mode data_type | parameter_mode parameter_name data_type
  ;

operator_definition: CREATE OPERATOR operator_name properties ;
operator_designator: operator_name '(' data_type ',' data_type ')' ;
operator_designator_list: operator_designator | operator_designator_list ',' operator_designator ;

operator_family_definition: CREATE OPERATOR FAMILY qualified_name USING identifier ;
operator_class_definition
  : CREATE OPERATOR CLASS qualified_name opt_default FOR TYPE data_type USING identifier
      opt_family AS operator_class_member_list
  ;
opt_default: %empty | DEFAULT ;
opt_family: %empty | FAMILY qualified_name ;
operator_class_member_list
  : operator_class_member
  | operator_class_member_list ',' operator_class_member
  ;
operator_class_member
  : OPERATOR NUMBER operator_name opt_operand_types opt_operator_purpose
  | FUNCTION NUMBER opt_operand_types routine_designator
  | STORAGE data_type
  ;
opt_operand_types: %empty | '(' data_type_list ')' ;
opt_operator_purpose: %empty | FOR SEARCH | FOR ORDER BY qualified_name | RECHECK ;

language_definition
  : CREATE opt_or_replace language_kind language_name
  | CREATE opt_or_replace language_kind language_name handler_options
  ;
language_kind: LANGUAGE | PROCEDURAL LANGUAGE | TRUSTED LANGUAGE | TRUSTED PROCEDURAL LANGUAGE ;
language_name: identifier | STRING ;
handler_options: handler_option | handler_options handler_option ;
handler_option
  : HANDLER qualified_name | INLINE qualified_name | VALIDATOR qualified_name
  | NO HANDLER | NO VALIDATOR
  ;

access_method_definition
  : CREATE ACCESS METHOD identifier TYPE INDEX HANDLER qualified_name
  | CREATE ACCESS METHOD identifier TYPE TABLE HANDLER qualified_name
  ;

trigger_definition
  : CREATE opt_modifiers trigger_kind opt_if_not_exists qualified_name opt_trigger_action_time
      trigger_events ON table_name opt_trigger_options triggered_action
  | CREATE OR REPLACE opt_modifiers trigger_kind qualified_name opt_trigger_action_time
      trigger_events ON table_name opt_trigger_options triggered_action
  | CREATE routine_prefix TRIGGER opt_if_not_exists qualified_name opt_trigger_action_time
      trigger_events ON table_name opt_trigger_options triggered_action
  | CREATE opt_modifiers trigger_kind opt_if_not_exists qualified_name trigger_target batch_trigger
  | CREATE OR ALTER TRIGGER qualified_name trigger_target batch_trigger
  ;
trigger_kind: TRIGGER | CONSTRAINT TRIGGER ;
/* SQL Server names the table first. */
trigger_target: ON table_name | ON ALL SERVER ;
batch_trigger
  : opt_trigger_attributes batch_trigger_time batch_trigger_events opt_replication AS
      batch_statements %prec shorter_form
  ;
opt_trigger_attributes: %empty | WITH module_option_list ;
batch_trigger_time: FOR | AFTER | INSTEAD OF ;
batch_trigger_events: batch_trigger_event | batch_trigger_events ',' batch_trigger_event ;
batch_trigger_event: INSERT | UPDATE | DELETE | IDENTIFIER ;
opt_replication: %empty | NOT FOR REPLICATION ;
opt_trigger_action_time: %empty | BEFORE | AFTER | INSTEAD OF ;
trigger_events: trigger_event | trigger_events OR trigger_event ;
trigger_event: INSERT | DELETE | TRUNCATE | UPDATE | UPDATE OF column_name_list ;
opt_trigger_options: %empty | trigger_options ;
trigger_options: trigger_option | trigger_options trigger_option ;
trigger_option
  : FROM table_name
  | constraint_characteristic
  | REFERENCING transition_list
  | FOR ROW | FOR STATEMENT | FOR EACH ROW | FOR EACH STATEMENT
  | FOLLOWS identifier | PRECEDES identifier
  ;
transition_list: transition | transition_list transition ;
transition
  : old_or_new opt_as identifier
  | old_or_new ROW opt_as identifier
  | old_or_new TABLE opt_as identifier
  ;
old_or_new: OLD | NEW ;
triggered_action: triggered_statement | WHEN search_condition triggered_statement ;
triggered_statement
  : EXECUTE routine_type routine_name arguments
  | BEGIN body_statements END
  | BEGIN ATOMIC body_statements END
  | insert_statement | update_statement | delete_statement | call_statement
  | BEGIN END | STATEMENT_LABEL BEGIN body_statements END opt_ending_label
  | set_statement | if_statement | case_statement | signal_statement
  ;

event_trigger_definition
  : CREATE EVENT TRIGGER identifier ON identifier triggered_action
  ;

rule_definition
  : CREATE opt_or_replace RULE identifier AS ON rule_event TO table_name rule_action
  | CREATE opt_or_replace RULE identifier AS ON rule_event TO table_name where_clause rule_action
  ;
rule_event: SELECT | INSERT | UPDATE | DELETE ;
rule_action: DO rule_commands | DO ALSO rule_commands | DO INSTEAD rule_commands ;
rule_commands: NOTHING | rule_command | subquery | '(' rule_command_list ')' ;
rule_command_list: rule_command | rule_command_list ';' | rule_command_list ';' rule_command ;
rule_command
  : query_expression %prec shorter_form
  | insert_statement | update_statement | delete_statement
  | with_statement | notify_statement
  ;


/* Databases, extensions, foreign data and replication */

database_definition
  : CREATE DATABASE identifier
  | CREATE DATABASE identifier opt_with database_options
  | CREATE DATABASE identifier character_set_options
  | CREATE DATABASE IF NOT EXISTS identifier
  | CREATE DATABASE IF NOT EXISTS identifier character_set_options
  | CREATE DIALECT DATABASE identifier opt_database_clauses opt_with_options
  ;
database_options: database_option | database_options database_option ;
database_option
  : database_option_name setting_value
  | database_option_name '=' setting_value
  ;
database_option_name: IDENTIFIER | CONNECTION LIMIT ;
opt_database_clauses: %empty | database_clauses ;
database_clauses: database_clause | database_clauses database_clause ;
database_clause
  : CONTAINMENT '=' identifier | collate_clause | FOR ATTACH | AS SNAPSHOT OF identifier
  | ON database_file_list | ON PRIMARY database_file_list | LOG ON database_file_list
  ;
database_file_list: database_file | database_file_list ',' database_file ;
database_file
  : '(' option_list ')'
  | FILEGROUP option_words opt_default '(' option_list ')'
  ;

tablespace_definition
  : CREATE TABLESPACE identifier LOCATION STRING opt_with_properties
  | CREATE TABLESPACE identifier OWNER role_name LOCATION STRING opt_with_properties
  ;

extension_definition
  : CREATE EXTENSION opt_if_not_exists identifier
  | CREATE EXTENSION opt_if_not_exists identifier opt_with extension_options
  ;
extension_options: extension_option | extension_options extension_option ;
extension_option: SCHEMA identifier | VERSION version | FROM version | CASCADE ;
version: identifier | STRING ;

foreign_data_wrapper_definition
  : CREATE FOREIGN DATA WRAPPER identifier opt_generic_options
  | CREATE FOREIGN DATA WRAPPER identifier handler_options opt_generic_options
  ;

foreign_server_definition
  : CREATE SERVER opt_if_not_exists identifier opt_server_type opt_server_version
      FOREIGN DATA WRAPPER identifier opt_generic_options
  ;
opt_server_type: %empty | TYPE STRING ;
opt_server_version: %empty | VERSION STRING ;

user_mapping_definition
  : CREATE USER MAPPING opt_if_not_exists FOR role_name SERVER identifier opt_generic_options
  ;

import_foreign_schema_statement
  : IMPORT FOREIGN SCHEMA identifier opt_import_qualification
      FROM SERVER identifier INTO identifier opt_generic_options
  ;
opt_import_qualification: %empty | LIMIT TO '(' table_name_list ')' | EXCEPT '(' table_name_list ')' ;

publication_definition
  : CREATE PUBLICATION identifier opt_with_properties
  | CREATE PUBLICATION identifier FOR ALL TABLES opt_with_properties
  | CREATE PUBLICATION identifier FOR published_object_list opt_with_properties
  ;
published_object_list: published_object | published_object_list ',' published_object ;
published_object
  : opt_table relation opt_column_list
  | opt_table relation opt_column_list where_clause
  | TABLES IN SCHEMA identifier
  ;

subscription_definition
  : CREATE SUBSCRIPTION identifier CONNECTION STRING PUBLICATION identifier_list opt_with_properties
  ;


/* Altering and dropping */

/* What can be done to nearly any object. */
alter_object_action
  : RENAME TO identifier
  | RENAME TO STRING
  | OWNER TO role_name
  | SET SCHEMA identifier
  | DEPENDS ON EXTENSION identifier
  | NO DEPENDS ON EXTENSION identifier
  | SET properties
  | RESET properties
  | SET TABLESPACE identifier
  ;

alter_table_statement
  : ALTER TABLE opt_if_exists relation alter_table_action_list
  | ALTER FOREIGN TABLE opt_if_exists relation alter_table_action_list
  | ALTER TABLE tablespace_move
  | ALTER IGNORE TABLE relation alter_table_action_list
  | ALTER DIALECT TABLE relation sqlserver_table_action
  | ALTER TABLE opt_if_exists relation partition_action
  ;
tablespace_move
  : ALL IN TABLESPACE identifier SET TABLESPACE identifier opt_lock_wait
  | ALL IN TABLESPACE identifier OWNED BY role_name_list SET TABLESPACE identifier opt_lock_wait
  ;
alter_view_statement
  : ALTER VIEW opt_if_exists table_name alter_table_action_list
  | ALTER MATERIALIZED VIEW opt_if_exists table_name alter_table_action_list
  | ALTER MATERIALIZED VIEW tablespace_move
  | ALTER VIEW opt_if_exists table_name opt_column_list AS select_statement opt_view_ending
  | ALTER VIEW opt_if_exists table_name opt_column_list WITH view_option AS select_statement
      opt_view_ending
  | ALTER view_attributes VIEW table_name opt_column_list AS select_statement opt_view_ending
  ;
alter_index_statement
  : ALTER INDEX opt_if_exists qualified_name alter_index_action
  | ALTER INDEX tablespace_move
  | ALTER DIALECT INDEX hinted_index ON table_name index_maintenance
  | ALTER DIALECT INDEX ALL ON table_name index_maintenance
  ;
alter_index_action
  : alter_object_action
  | ATTACH PARTITION qualified_name
  | ALTER opt_column NUMBER SET STATISTICS signed_number
  ;
index_maintenance
  : REBUILD opt_partition_number opt_with_options | REORGANIZE opt_partition_number opt_with_options
  | DISABLE | PAUSE | ABORT | RESUME opt_with_options | SET '(' option_list ')'
  ;
opt_partition_number: %empty | PARTITION '=' value_expression | PARTITION '=' ALL ;

alter_table_action_list: alter_table_action | alter_table_action_list ',' alter_table_action ;
alter_table_action
  : add_column_definition | alter_column_definition | drop_column_definition
  | add_table_constraint_definition | drop_table_constraint_definition
  | alter_object_action | generic_options
  | ALTER CONSTRAINT identifier constraint_characteristics
  | VALIDATE CONSTRAINT identifier
  | RENAME opt_column column_name TO column_name
  | RENAME CONSTRAINT identifier TO identifier
  | enablement TRIGGER identifier | enablement TRIGGER ALL | enablement RULE identifier
  | enablement ROW LEVEL SECURITY | FORCE ROW LEVEL SECURITY | NO FORCE ROW LEVEL SECURITY
  | CLUSTER ON identifier | SET WITHOUT CLUSTER | SET WITHOUT OIDS
  | SET LOGGED | SET UNLOGGED | SET ACCESS METHOD identifier
  | INHERIT table_name | NO INHERIT table_name | OF qualified_name | NOT OF
  | REPLICA IDENTITY replica_identity
  | ATTACH PARTITION table_name partition_bound
  | DETACH PARTITION table_name opt_concurrently
  | DETACH PARTITION table_name FINALIZE
  | modify_column_definition | add_index_definition | drop_index_definition
  | storage_options | LOCK opt_equals setting_value | FORCE | DISABLE KEYS | ENABLE KEYS
  | ADD opt_column opt_if_not_exists '(' table_element_list ')'
  | RENAME opt_column column_name | RENAME AS table_name | RENAME TO identifier '.' identifier
  | RENAME index_or_key identifier TO identifier
  | ALTER index_or_key opt_if_exists identifier index_visibility
  | ALTER CHECK identifier constraint_characteristics
  | CONVERT TO character_set_specification opt_collate_clause
  | ADD table_period_definition | DROP PERIOD opt_if_exists FOR identifier
  | ADD SYSTEM VERSIONING | DROP SYSTEM VERSIONING
  | TABLESPACE identifier | storage_options TABLESPACE identifier opt_storage_options
  ;
opt_column: %empty | COLUMN ;
enablement: ENABLE | ENABLE ALWAYS | ENABLE REPLICA | DISABLE ;
replica_identity: DEFAULT | FULL | NOTHING | USING INDEX identifier ;
index_visibility: VISIBLE | INVISIBLE | IGNORED | NOT IGNORED ;

partition_action
  : ADD PARTITION partition_definitions
  | DROP PARTITION opt_if_exists identifier_list
  | partition_verb PARTITION identifier_list | partition_verb PARTITION ALL
  | COALESCE PARTITION NUMBER
  | REORGANIZE PARTITION identifier_list INTO partition_definitions
  | EXCHANGE PARTITION identifier WITH TABLE table_name
  | REMOVE PARTITIONING
  | partitioning | partitioning partition_definitions
  ;
partition_verb: TRUNCATE | ANALYZE | CHECK | OPTIMIZE | REBUILD | REPAIR ;
partitioning: PARTITION BY IDENTIFIER index_columns | partition_option | partitioning partition_option ;

/* One ADD or DROP serves a whole list here. */
sqlserver_table_action
  : opt_check_option ADD added_element_list
  | DROP dropped_element_list opt_with_options
  | DROP PERIOD FOR identifier
  | ALTER COLUMN column_name data_type opt_collate_clause opt_nullability opt_with_options
  | ALTER COLUMN column_name ADD column_option
  | ALTER COLUMN column_name DROP column_option
  | opt_check_option check_or_nocheck CONSTRAINT identifiers_or_all
  | enablement TRIGGER identifiers_or_all
  | enablement IDENTIFIER opt_with_options
  | SET '(' option_list ')'
  | REBUILD opt_partition_number opt_with_options
  | SWITCH opt_switched_partition TO table_name opt_switched_partition opt_with_options
  ;
opt_check_option: %empty | WITH check_or_nocheck ;
opt_nullability: %empty | NULL | NOT NULL | SPARSE | SPARSE NULL ;
check_or_nocheck: CHECK | NOCHECK ;
identifiers_or_all: identifier_list | ALL ;
opt_switched_partition: %empty | PARTITION value_expression ;
added_element_list: added_element | added_element_list ',' added_element ;
added_element
  : column_definition | column_name data_type column_options WITH VALUES
  | table_constraint_definition | default_constraint_definition
  | table_index_definition | table_period_definition
  ;
default_constraint_definition
  : default_clause FOR column_name
  | constraint_name_definition default_clause FOR column_name
  ;
dropped_element_list: dropped_element | dropped_element_list ',' dropped_element ;
dropped_element: identifier | COLUMN opt_if_exists identifier | CONSTRAINT opt_if_exists identifier ;

add_column_definition
  : ADD opt_column opt_if_not_exists column_definition
  | ADD opt_column opt_if_not_exists column_definition column_position
  ;
modify_column_definition
  : MODIFY opt_column opt_if_exists column_definition
  | MODIFY opt_column opt_if_exists column_definition column_position
  | CHANGE opt_column opt_if_exists column_name column_definition
  | CHANGE opt_column opt_if_exists column_name column_definition column_position
  ;
column_position: FIRST | AFTER column_name ;
add_index_definition: ADD table_index_definition ;
drop_index_definition: DROP index_or_key opt_if_exists identifier ;
drop_column_definition: DROP opt_column opt_if_exists column_name opt_drop_behavior ;
add_table_constraint_definition: ADD table_constraint_definition ;
drop_table_constraint_definition
  : DROP CONSTRAINT opt_if_exists identifier opt_drop_behavior
  | DROP PRIMARY KEY | DROP FOREIGN KEY opt_if_exists identifier | DROP CHECK identifier
  ;

alter_column_definition: ALTER opt_column column_name alter_column_action ;
alter_column_action
  : SET default_clause | DROP DEFAULT
  | SET NOT NULL | DROP NOT NULL
  | alter_column_data_type_clause
  | ADD identity_column_specification | DROP IDENTITY opt_if_exists | alter_identity_options
  | SET EXPRESSION AS '(' value_expression ')' | DROP EXPRESSION opt_if_exists
  | SET STATISTICS signed_number | SET STORAGE setting_value | SET COMPRESSION setting_value
  | SET properties | RESET properties | generic_options
  | SET VISIBLE | SET INVISIBLE
  ;
alter_column_data_type_clause
  : TYPE data_type opt_collate_clause opt_conversion
  | SET DATA TYPE data_type opt_collate_clause opt_conversion
  ;
opt_collate_clause: %empty | collate_clause ;
opt_conversion: %empty | USING value_expression ;
alter_identity_options: alter_identity_option | alter_identity_options alter_identity_option ;
alter_identity_option
  : SET GENERATED generation_time
  | SET sequence_generator_option
  | RESTART
  | RESTART opt_with signed_number
  ;

alter_sequence_generator_statement
  : ALTER SEQUENCE opt_if_exists qualified_name sequence_generator_options
  | ALTER SEQUENCE opt_if_exists qualified_name alter_object_action
  | ALTER SEQUENCE opt_if_exists qualified_name SET LOGGED
  | ALTER SEQUENCE opt_if_exists qualified_name SET UNLOGGED
  ;

alter_domain_statement: ALTER DOMAIN qualified_name alter_domain_action ;
alter_domain_action
  : SET default_clause | DROP DEFAULT | SET NOT NULL | DROP NOT NULL
  | add_table_constraint_definition | drop_table_constraint_definition
  | VALIDATE CONSTRAINT identifier | RENAME CONSTRAINT identifier TO identifier
  | alter_object_action
  ;

alter_type_statement: ALTER TYPE qualified_name alter_type_action_list ;
alter_type_action_list: alter_type_action | alter_type_action_list ',' alter_type_action ;
alter_type_action
  : ADD VALUE opt_if_not_exists STRING
  | ADD VALUE opt_if_not_exists STRING BEFORE STRING
  | ADD VALUE opt_if_not_exists STRING AFTER STRING
  | RENAME VALUE STRING TO STRING
  | ADD ATTRIBUTE typed_column opt_drop_behavior
  | DROP ATTRIBUTE opt_if_exists column_name opt_drop_behavior
  | ALTER ATTRIBUTE column_name alter_column_data_type_clause opt_drop_behavior
  | RENAME ATTRIBUTE column_name TO column_name opt_drop_behavior
  | alter_object_action
  ;

alter_routine_statement
  : ALTER routine_type routine_designator routine_characteristics
  | ALTER routine_type routine_designator routine_characteristics RESTRICT
  | ALTER routine_type routine_designator alter_object_action
  | ALTER AGGREGATE aggregate_designator alter_object_action
  | ALTER DIALECT FUNCTION routine_name parameter_declarations returns_clause routine_details
  | ALTER DIALECT proc_or_procedure routine_name procedure_details
  | ALTER DIALECT proc_or_procedure routine_name parameter_declarations batch_body
  | ALTER DIALECT TRIGGER qualified_name trigger_target batch_trigger
  ;
proc_or_procedure: PROC | PROCEDURE ;

alter_database_statement
  : ALTER DATABASE identifier opt_with database_options
  | ALTER DATABASE identifier SET setting
  | ALTER DATABASE identifier reset_statement
  | ALTER DATABASE identifier REFRESH COLLATION VERSION
  | ALTER DATABASE identifier alter_object_action
  | ALTER DATABASE identifier
  | ALTER DATABASE identifier character_set_options
  | ALTER DATABASE character_set_options
  | ALTER DATABASE identifier READ ONLY opt_equals setting_value
  | ALTER DIALECT DATABASE identifier database_action
  ;
database_action
  : SET option_list opt_with_options
  | SET DIALECT option_list opt_with_options
  | collate_clause
  | MODIFY option
  | ADD option_words database_file_list | ADD option_words database_file_list TO FILEGROUP identifier
  | ADD option_words | REMOVE option_words
  | CONFIGURATION opt_secondary SET option | CONFIGURATION CLEAR option
  ;
opt_secondary: %empty | FOR IDENTIFIER ;

alter_system_statement: ALTER SYSTEM SET setting | ALTER SYSTEM reset_statement ;

alter_extension_statement
  : ALTER EXTENSION identifier UPDATE
  | ALTER EXTENSION identifier UPDATE TO version
  | ALTER EXTENSION identifier ADD object
  | ALTER EXTENSION identifier DROP object
  | ALTER EXTENSION identifier alter_object_action
  ;

alter_operator_family_statement
  : ALTER OPERATOR FAMILY qualified_name USING identifier ADD operator_class_member_list
  | ALTER OPERATOR FAMILY qualified_name USING identifier DROP dropped_member_list
  | ALTER OPERATOR FAMILY qualified_name USING identifier alter_object_action
  ;
dropped_member_list: dropped_member | dropped_member_list ',' dropped_member ;
dropped_member: OPERATOR NUMBER '(' data_type_list ')' | FUNCTION NUMBER '(' data_type_list ')' ;

alter_publication_statement
  : ALTER PUBLICATION identifier ADD published_object_list
  | ALTER PUBLICATION identifier SET published_object_list
  | ALTER PUBLICATION identifier DROP published_object_list
  | ALTER PUBLICATION identifier alter_object_action
  ;

alter_object_statement
  : ALTER SCHEMA identifier alter_object_action
  | ALTER TABLESPACE identifier alter_object_action
  | ALTER CONVERSION qualified_name alter_object_action
  | ALTER language_kind identifier alter_object_action
  | ALTER LARGE OBJECT NUMBER alter_object_action
  | ALTER OPERATOR operator_designator alter_object_action
  | ALTER OPERATOR CLASS qualified_name USING identifier alter_object_action
  | ALTER TRIGGER identifier ON table_name alter_object_action
  | ALTER RULE identifier ON table_name alter_object_action
  | ALTER COLLATION qualified_name alter_object_action
  | ALTER COLLATION qualified_name REFRESH VERSION
  | ALTER EVENT TRIGGER identifier alter_object_action
  | ALTER EVENT TRIGGER identifier enablement
  | ALTER STATISTICS opt_if_exists qualified_name alter_object_action
  | ALTER STATISTICS opt_if_exists qualified_name SET STATISTICS signed_number
  | ALTER text_search_object_type qualified_name alter_object_action
  | ALTER text_search_object_type qualified_name alter_text_search_action
  | ALTER FOREIGN DATA WRAPPER identifier alter_object_action
  | ALTER FOREIGN DATA WRAPPER identifier generic_options
  | ALTER FOREIGN DATA WRAPPER identifier handler_options opt_generic_options
  | ALTER SERVER identifier alter_object_action
  | ALTER SERVER identifier generic_options
  | ALTER SERVER identifier VERSION STRING opt_generic_options
  | ALTER USER MAPPING FOR role_name SERVER identifier generic_options
  | ALTER SUBSCRIPTION identifier alter_object_action
  | ALTER SUBSCRIPTION identifier alter_subscription_action
  | ALTER SCHEMA identifier character_set_options
  | ALTER SCHEMA identifier TRANSFER securable
  ;
alter_text_search_action
  : properties
  | ADD MAPPING FOR identifier_list WITH qualified_name_list
  | ALTER MAPPING FOR identifier_list WITH qualified_name_list
  | ALTER MAPPING FOR identifier_list REPLACE qualified_name WITH qualified_name
  | ALTER MAPPING REPLACE qualified_name WITH qualified_name
  | DROP MAPPING opt_if_exists FOR identifier_list
  ;
alter_subscription_action
  : enablement
  | CONNECTION STRING
  | SKIP properties
  | REFRESH PUBLICATION opt_with_properties
  | ADD PUBLICATION identifier_list opt_with_properties
  | SET PUBLICATION identifier_list opt_with_properties
  | DROP PUBLICATION identifier_list opt_with_properties
  ;

drop_statement
  : DROP table_object_type opt_if_exists table_name_list opt_drop_behavior
  | DROP object_type opt_if_exists qualified_name_list opt_drop_behavior
  | DROP INDEX opt_concurrently opt_if_exists qualified_name_list opt_drop_behavior
  | DROP DATABASE opt_if_exists identifier
  | DROP DATABASE opt_if_exists identifier opt_with utility_options
  | DROP TYPE opt_if_exists data_type_list opt_drop_behavior
  | DROP routine_type opt_if_exists routine_designator_list opt_drop_behavior
  | DROP AGGREGATE opt_if_exists aggregate_designator_list opt_drop_behavior
  | DROP OPERATOR opt_if_exists operator_designator_list opt_drop_behavior
  | DROP operator_group_type opt_if_exists qualified_name USING identifier opt_drop_behavior
  | DROP table_part_type opt_if_exists qualified_name opt_drop_behavior
  | DROP table_part_type opt_if_exists qualified_name ON table_name opt_drop_behavior
  | DROP CAST opt_if_exists cast_signature opt_drop_behavior
  | DROP TRANSFORM opt_if_exists FOR data_type LANGUAGE identifier opt_drop_behavior
  | DROP USER MAPPING opt_if_exists FOR role_name SERVER identifier
  | DROP role_type opt_if_exists role_name_list
  | DROP OWNED BY role_name_list opt_drop_behavior
  | DROP TEMPORARY TABLE opt_if_exists table_name_list opt_drop_behavior
  | DROP INDEX opt_concurrently opt_if_exists qualified_name ON table_name opt_index_options
  | DROP table_part_type opt_if_exists qualified_name ON ALL SERVER
  | DROP PROC opt_if_exists qualified_name_list
  | DROP DIALECT role_type opt_if_exists account_list
  | DROP server_object_type opt_if_exists qualified_name_list
  | DROP FULLTEXT INDEX ON table_name | DROP MASTER KEY
  | DROP EVENT SESSION identifier ON identifier
  ;
aggregate_designator_list: aggregate_designator | aggregate_designator_list ',' aggregate_designator ;

table_object_type: TABLE | FOREIGN TABLE | EXTERNAL TABLE | VIEW | MATERIALIZED VIEW ;
table_part_type: TRIGGER | RULE | POLICY ;
operator_group_type: OPERATOR CLASS | OPERATOR FAMILY ;
object_type
  : ACCESS METHOD | ASSERTION | COLLATION | CONVERSION | DOMAIN | EVENT TRIGGER | EXTENSION
  | FOREIGN DATA WRAPPER | LANGUAGE | PROCEDURAL LANGUAGE | PUBLICATION | SCHEMA | SEQUENCE
  | SERVER | STATISTICS | SUBSCRIPTION | TABLESPACE | text_search_object_type
  | EVENT | SYNONYM
  ;

object
  : table_object_type table_name
  | object_type qualified_name
  | COLUMN qualified_name
  | INDEX qualified_name
  | DATABASE identifier
  | ROLE identifier
  | TYPE data_type
  | routine_type routine_designator
  | AGGREGATE aggregate_designator
  | OPERATOR operator_designator
  | operator_group_type qualified_name USING identifier
  | table_part_type identifier ON table_name
  | CONSTRAINT identifier ON table_name
  | CONSTRAINT identifier ON DOMAIN qualified_name
  | CAST cast_signature
  | TRANSFORM FOR data_type LANGUAGE identifier
  | LARGE OBJECT NUMBER
  ;

comment_statement: COMMENT ON object IS string_or_null ;
security_label_statement
  : SECURITY LABEL ON object IS string_or_null
  | SECURITY LABEL FOR setting_value ON object IS string_or_null
  ;
string_or_null: character_string | NULL ;


/* Roles and privileges */

role_type: ROLE | USER | GROUP ;
role_name: identifier | PUBLIC | CURRENT_ROLE | CURRENT_USER | SESSION_USER ;
role_name_list: role_name | role_name_list ',' role_name ;

role_definition
  : CREATE role_type role_name opt_with
  | CREATE role_type role_name opt_with role_options
  | CREATE DIALECT opt_or_replace role_type opt_if_not_exists user_specification_list opt_user_options
  ;
role_options: role_option | role_options role_option ;
role_option
  : SUPERUSER | NOSUPERUSER | CREATEDB | NOCREATEDB | CREATEROLE | NOCREATEROLE
  | INHERIT | NOINHERIT | LOGIN | NOLOGIN | REPLICATION | NOREPLICATION | BYPASSRLS | NOBYPASSRLS
  | PASSWORD string_or_null | ENCRYPTED PASSWORD string_or_null
  | CONNECTION LIMIT signed_number | VALID UNTIL STRING | SYSID NUMBER
  | IN ROLE role_name_list | IN GROUP role_name_list
  | ROLE role_name_list | USER role_name_list | ADMIN role_name_list
  ;

alter_role_statement
  : ALTER role_type role_name role_options
  | ALTER role_type role_name WITH role_options
  | ALTER role_type role_name RENAME TO identifier
  | ALTER role_type role_name ADD USER role_name_list
  | ALTER role_type role_name DROP USER role_name_list
  | ALTER role_type role_name role_setting
  | ALTER role_type role_name IN DATABASE identifier role_setting
  | ALTER role_type ALL role_setting
  | ALTER role_type ALL IN DATABASE identifier role_setting
  | ALTER DIALECT role_type opt_if_exists user_specification_list opt_user_options
  | RENAME DIALECT USER account TO account
  ;
role_setting: SET setting | reset_statement ;

/* MySQL's 'name'@'host', whose second part is scanned as a variable. */
account: account_name | account_name VARIABLE ;
account_name: identifier | STRING | CURRENT_USER | CURRENT_USER '(' ')' ;
account_list: account | account_list ',' account ;
user_specification_list: user_specification | user_specification_list ',' user_specification ;
user_specification: account | account authentications ;
authentications: authentication | authentications AND authentication ;
authentication
  : IDENTIFIED password
  | IDENTIFIED plugin INITIAL AUTHENTICATION IDENTIFIED password
  | IDENTIFIED plugin %prec shorter_form | IDENTIFIED plugin password | IDENTIFIED plugin AS STRING
  ;
plugin: WITH column_name | VIA column_name ;
password: BY STRING | BY PASSWORD STRING | BY RANDOM PASSWORD ;
opt_user_options
  : %empty | user_options | WITH assigned_option_list | user_options WITH assigned_option_list
  ;
assigned_option_list: assigned_option | assigned_option_list ',' assigned_option ;
assigned_option: IDENTIFIER '=' option_value | IDENTIFIER '=' identifier ;
user_options: user_option | user_options user_option ;
user_option
  : DEFAULT ROLE account_list | REQUIRE requirements | WITH resource_limit
  | PASSWORD password_rule | ACCOUNT LOCK | ACCOUNT UNLOCK | COMMENT STRING | ATTRIBUTE STRING
  | resource_limit
  | FOR user_source | FROM user_source | WITHOUT LOGIN | AUTHORIZATION identifier
  | ADD MEMBER identifier | DROP MEMBER identifier
  ;
resource_limit: IDENTIFIER NUMBER ;
requirements: requirement | requirements AND requirement ;
requirement: IDENTIFIER | IDENTIFIER STRING ;
password_rule
  : EXPIRE %prec shorter_form | EXPIRE NEVER | EXPIRE DEFAULT | EXPIRE password_lifetime
  | REUSE password_lifetime | REUSE INTERVAL DEFAULT
  | HISTORY NUMBER | HISTORY DEFAULT | REQUIRE CURRENT %prec shorter_form | REQUIRE CURRENT OPTIONAL
  | REQUIRE CURRENT DEFAULT
  ;
password_lifetime: INTERVAL NUMBER DAY ;
user_source
  : LOGIN identifier | CERTIFICATE identifier | ASYMMETRIC KEY identifier | EXTERNAL PROVIDER
  | WINDOWS
  ;

grant_statement
  : GRANT privileges ON privilege_object TO grantee_list opt_grant_option opt_granted_by
  | GRANT role_name_list TO grantee_list opt_grant_option opt_granted_by
  | GRANT DIALECT permission_list opt_securable TO user_specification_list opt_grant_details
  ;
opt_grant_option: %empty | WITH GRANT OPTION | WITH membership_option_list ;
membership_option_list: membership_option | membership_option_list ',' membership_option ;
membership_option: membership_right OPTION | membership_right TRUE | membership_right FALSE ;
membership_right: ADMIN | INHERIT | SET ;
opt_granted_by: %empty | GRANTED BY role_name ;

revoke_statement
  : REVOKE privileges ON privilege_object revoke_source
  | REVOKE GRANT OPTION FOR privileges ON privilege_object revoke_source
  | REVOKE role_name_list revoke_source
  | REVOKE membership_right OPTION FOR role_name_list revoke_source
  | REVOKE DIALECT permission_list opt_securable from_or_to account_list opt_grant_details
  | REVOKE DIALECT GRANT OPTION FOR permission_list opt_securable from_or_to account_list
      opt_grant_details
  ;
revoke_source: FROM grantee_list opt_granted_by opt_drop_behavior ;
deny_statement: DENY DIALECT permission_list opt_securable TO account_list opt_grant_details ;

/* MySQL and SQL Server have hundreds of privileges, of a few words each. */
permission_list: permission | permission_list ',' permission ;
permission: permission_words | permission_words column_list | permission_words VARIABLE | GRANT OPTION ;
permission_words: permission_word | permission_words permission_word ;
permission_word
  : identifier | STRING | ALL | CREATE | SELECT | REFERENCES | TABLE | COLUMN | GROUP | DEFAULT
  ;
opt_securable
  : %empty | ON securable | ON securable column_list | ON routine_type securable
  | ON TABLE securable
  ;
securable
  : qualified_name | qualified_name '.' '*' | '*' | '*' '.' '*'
  | identifier SCOPE_QUALIFIER qualified_name
  | identifier identifier SCOPE_QUALIFIER qualified_name
  | identifier identifier identifier SCOPE_QUALIFIER qualified_name
  ;
from_or_to: FROM | TO ;
opt_grant_details: %empty | grant_details ;
grant_details: grant_detail | grant_details grant_detail ;
grant_detail
  : WITH GRANT OPTION | WITH ADMIN OPTION | WITH resource_limit | REQUIRE requirements | CASCADE
  | AS account
  ;

grantee_list: grantee | grantee_list ',' grantee ;
grantee: role_name | GROUP role_name ;

privileges: ALL opt_column_list | ALL PRIVILEGES opt_column_list | action_list ;
action_list: action | action_list ',' action ;
action
  : SELECT | SELECT column_list | INSERT | INSERT column_list
  | UPDATE | UPDATE column_list | REFERENCES | REFERENCES column_list
  | DELETE | TRUNCATE | TRIGGER | RULE | CREATE | CONNECT | TEMPORARY | TEMP
  | EXECUTE | USAGE | MAINTAIN | SET | ALTER SYSTEM
  ;

privilege_object
  : opt_table table_name_list
  | privilege_object_type qualified_name_list
  | routine_type routine_designator_list
  | LARGE OBJECT number_list
  | ALL object_class IN SCHEMA identifier_list
  ;
number_list: NUMBER | number_list ',' NUMBER ;
privilege_object_type
  : DATABASE | DOMAIN | FOREIGN DATA WRAPPER | FOREIGN SERVER | LANGUAGE | PARAMETER
  | SCHEMA | SEQUENCE | TABLESPACE | TYPE
  ;
object_class: TABLES | SEQUENCES | FUNCTIONS | PROCEDURES | ROUTINES | TYPES | SCHEMAS ;

alter_default_privileges_statement
  : ALTER DEFAULT PRIVILEGES default_privileges_action
  | ALTER DEFAULT PRIVILEGES default_privileges_scopes default_privileges_action
  ;
default_privileges_scopes: default_privileges_scope | default_privileges_scopes default_privileges_scope ;
default_privileges_scope: FOR role_type role_name_list | IN SCHEMA identifier_list ;
default_privileges_action
  : GRANT privileges ON object_class TO grantee_list opt_grant_option
  | REVOKE privileges ON object_class revoke_source
  | REVOKE GRANT OPTION FOR privileges ON object_class revoke_source
  ;

reassign_owned_statement: REASSIGN OWNED BY role_name_list TO role_name ;

policy_definition
  : CREATE POLICY identifier ON table_name opt_policy_kind opt_policy_command
      opt_policy_roles opt_policy_using opt_policy_check
  ;
alter_policy_statement
  : ALTER POLICY identifier ON table_name opt_policy_roles opt_policy_using opt_policy_check
  | ALTER POLICY identifier ON table_name RENAME TO identifier
  ;
opt_policy_kind: %empty | AS PERMISSIVE | AS RESTRICTIVE ;
opt_policy_command: %empty | FOR ALL | FOR rule_event ;
opt_policy_roles: %empty | TO role_name_list ;
opt_policy_using: %empty | USING '(' search_condition ')' ;
opt_policy_check: %empty | WITH CHECK '(' search_condition ')' ;


/* Transactions and sessions */

start_transaction_statement
  : START TRANSACTION
  | START TRANSACTION transaction_modes
  | BEGIN opt_transaction
  | BEGIN opt_transaction transaction_modes
  | BEGIN transaction_locking opt_transaction
  | START TRANSACTION WITH CONSISTENT SNAPSHOT
  | BEGIN TRAN
  | BEGIN TRAN transaction_name
  | BEGIN TRANSACTION transaction_name
  | BEGIN DISTRIBUTED tran_or_transaction
  | BEGIN DISTRIBUTED tran_or_transaction transaction_name
  ;
opt_transaction: %empty %prec shorter_form | WORK | TRANSACTION ;
tran_or_transaction: TRAN | TRANSACTION ;
transaction_name: identifier | VARIABLE | identifier WITH MARK | identifier WITH MARK STRING ;
transaction_locking: DEFERRED | IMMEDIATE | EXCLUSIVE ;
transaction_modes
  : transaction_mode
  | transaction_modes transaction_mode
  | transaction_modes ',' transaction_mode
  ;
transaction_mode: ISOLATION LEVEL level_of_isolation | READ ONLY | READ WRITE | DEFERRABLE | NOT DEFERRABLE ;
level_of_isolation: READ UNCOMMITTED | READ COMMITTED | REPEATABLE READ | SERIALIZABLE | SNAPSHOT ;

commit_statement
  : COMMIT opt_transaction opt_chain
  | END opt_transaction opt_chain
  | COMMIT PREPARED STRING
  | COMMIT TRAN
  | COMMIT tran_or_transaction transaction_name
  ;
rollback_statement
  : ROLLBACK opt_transaction opt_chain
  | ABORT opt_transaction opt_chain
  | ROLLBACK opt_transaction TO identifier
  | ROLLBACK opt_transaction TO SAVEPOINT identifier
  | ROLLBACK PREPARED STRING
  | ROLLBACK TRAN
  | ROLLBACK tran_or_transaction transaction_name
  ;
opt_chain: %empty | AND CHAIN | AND NO CHAIN ;
savepoint_statement: SAVEPOINT identifier | SAVE tran_or_transaction transaction_name ;
release_savepoint_statement: RELEASE identifier | RELEASE SAVEPOINT identifier ;
prepare_transaction_statement: PREPARE TRANSACTION STRING ;

lock_statement
  : LOCK opt_table relation_list opt_lock_wait
  | LOCK opt_table relation_list IN lock_mode MODE opt_lock_wait
  | LOCK TABLES table_lock_list
  | LOCK opt_table table_lock_list
  ;
lock_mode
  : ACCESS SHARE | ROW SHARE | ROW EXCLUSIVE | SHARE UPDATE EXCLUSIVE | SHARE
  | SHARE ROW EXCLUSIVE | EXCLUSIVE | ACCESS EXCLUSIVE
  ;
table_lock_list: table_lock | table_lock_list ',' table_lock ;
table_lock: table_name table_lock_type | table_name as_clause table_lock_type ;
table_lock_type: READ | READ LOCAL | WRITE | LOW_PRIORITY WRITE ;
unlock_statement: UNLOCK TABLES | UNLOCK TABLE ;
use_statement: USE identifier ;

set_statement
  : SET session_setting
  | SET LOCAL session_setting
  | SET SESSION session_setting
  | SET CONSTRAINTS ALL constraint_check_time
  | SET CONSTRAINTS qualified_name_list constraint_check_time
  | SET assignment_list
  | SET GLOBAL session_setting
  | SET character_set_specification
  | SET DEFAULT ROLE account_list TO account_list
  | SET DEFAULT ROLE ALL TO account_list
  | SET PASSWORD FOR account '=' value_expression
  | SET DIALECT identifier_list set_option_value
  | SET DIALECT IDENTITY_INSERT table_name set_option_value
  | SET DIALECT STATISTICS identifier_list set_option_value
  | SET VARIABLE '=' cursor_definition
  ;
constraint_check_time: DEFERRED | IMMEDIATE ;
set_option_value: ON | identifier | STRING | signed_number | VARIABLE ;
assignment_list: assignment | assignment_list ',' assignment ;
assignment
  : assignment_target assignment_operator value_expression
  | assignment_target assignment_operator ON
  | VARIABLE '=' value_expression
  | VARIABLE '=' ON
  | VARIABLE '.' identifier arguments
  | NAMES setting_value collate_clause
  ;
assignment_target
  : VARIABLE | qualified_name
  | GLOBAL qualified_name | SESSION qualified_name | LOCAL qualified_name
  | PERSIST qualified_name | PERSIST_ONLY qualified_name
  ;
assignment_operator: EQUALS | ":=" | "+=" ;
session_setting
  : setting
  | TRANSACTION transaction_modes
  | TRANSACTION SNAPSHOT STRING
  | SESSION CHARACTERISTICS AS TRANSACTION transaction_modes
  | SESSION AUTHORIZATION setting_value
  | SCHEMA STRING
  | NAMES setting_value
  | SCHEMA identifier
  ;
setting
  : qualified_name '=' setting_value_list
  | qualified_name TO setting_value_list
  | qualified_name FROM CURRENT
  | ROLE setting_value
  | TIME ZONE setting_value
  | TIME ZONE interval_literal
  ;
setting_value_list: setting_value | setting_value_list ',' setting_value ;
setting_value: identifier | character_string | signed_number | TRUE | FALSE | ON | DEFAULT ;

reset_statement: RESET setting_name | RESET MASTER TO NUMBER ;
show_statement
  : SHOW setting_name
  | SHOW DIALECT shown_words opt_shown_source
  | SHOW DIALECT shown_words opt_shown_source show_filter
  ;
shown_words: shown_word | shown_words shown_word ;
shown_word: qualified_name | CREATE | TABLE | FULL ;
opt_shown_source
  : %empty %prec shorter_form | FOR account
  | from_or_in qualified_name | from_or_in qualified_name from_or_in identifier
  ;
from_or_in: FROM | IN ;
show_filter: LIKE STRING | where_clause | limit_clause ;
setting_name: qualified_name | ALL | TIME ZONE | SESSION AUTHORIZATION | TRANSACTION ISOLATION LEVEL ;
discard_statement: DISCARD ALL | DISCARD PLANS | DISCARD SEQUENCES | DISCARD TEMP | DISCARD TEMPORARY ;


/* Cursors and prepared statements */

declare_cursor
  : DECLARE identifier CURSOR opt_cursor_holdability FOR select_statement
  | DECLARE identifier cursor_properties CURSOR opt_cursor_holdability FOR select_statement
  | DECLARE identifier CURSOR cursor_options FOR select_statement
  ;
cursor_properties: cursor_property | cursor_properties cursor_property ;
cursor_property: BINARY | ASENSITIVE | INSENSITIVE | SCROLL | NO SCROLL ;
opt_cursor_holdability: %empty | WITH HOLD | WITHOUT HOLD ;
cursor_options: IDENTIFIER | cursor_options IDENTIFIER ;
cursor_definition: CURSOR FOR select_statement | CURSOR cursor_options FOR select_statement ;

open_statement: OPEN identifier | OPEN VARIABLE | OPEN GLOBAL identifier ;
close_statement: CLOSE identifier | CLOSE ALL | CLOSE VARIABLE | CLOSE GLOBAL identifier ;
fetch_statement: FETCH cursor_position | FETCH cursor_position into_clause ;
move_statement: MOVE cursor_position ;
cursor_position
  : opt_from_or_in identifier | fetch_orientation opt_from_or_in identifier
  | opt_from_or_in VARIABLE
  | fetch_orientation opt_from_or_in VARIABLE
  | fetch_orientation opt_from_or_in GLOBAL identifier
  ;
opt_from_or_in: %empty | FROM | IN ;
fetch_orientation
  : NEXT | PRIOR | FIRST | LAST | ABSOLUTE signed_number | RELATIVE signed_number
  | signed_number | ALL | ABSOLUTE VARIABLE | RELATIVE VARIABLE
  | FORWARD | FORWARD signed_number | FORWARD ALL
  | BACKWARD | BACKWARD signed_number | BACKWARD ALL
  ;

prepare_statement
  : PREPARE identifier opt_operand_types AS nested_statement
  | PREPARE identifier FROM value_expression
  ;
execute_statement
  : EXECUTE identifier | EXECUTE identifier row
  | EXECUTE identifier '(' ')'
  | EXECUTE identifier USING value_expression_list
  | EXECUTE IMMEDIATE value_expression
  | EXECUTE IMMEDIATE value_expression USING value_expression_list
  | procedure_call
  ;
deallocate_statement
  : DEALLOCATE identifier | DEALLOCATE ALL | DEALLOCATE PREPARE identifier | DEALLOCATE PREPARE ALL
  | DROP PREPARE identifier | DEALLOCATE VARIABLE | DEALLOCATE GLOBAL identifier
  ;
variable_statement: NAMED_PARAMETER ;           /* psql puts a statement in its place */
call_statement: CALL routine_name arguments | CALL routine_name ;
do_statement: DO character_string | DO character_string language_clause | DO language_clause character_string ;


/* Maintenance */

explain_statement
  : EXPLAIN explained_statement
  | EXPLAIN explain_options explained_statement
  ;
explain_options
  : ANALYZE | ANALYZE VERBOSE | VERBOSE | QUERY PLAN | utility_options
  | ANALYSE | ANALYSE VERBOSE | EXTENDED | FORMAT '=' identifier
  ;
explained_statement
  : nested_statement | table_definition | view_definition | declare_cursor
  | execute_statement | refresh_statement | variable_statement
  ;

analyze_statement
  : ANALYZE opt_maintenance_options
  | ANALYZE opt_maintenance_options analyzed_table_list
  | ANALYSE opt_maintenance_options
  | ANALYSE opt_maintenance_options analyzed_table_list
  ;
vacuum_statement
  : VACUUM opt_maintenance_options
  | VACUUM opt_maintenance_options analyzed_table_list
  | VACUUM opt_maintenance_options INTO value_expression
  | VACUUM opt_maintenance_options identifier INTO value_expression
  ;
opt_maintenance_options: %empty | utility_options | maintenance_flags ;
maintenance_flags: maintenance_flag | maintenance_flags maintenance_flag ;
maintenance_flag: FULL | FREEZE | VERBOSE | ANALYZE | ANALYSE ;
analyzed_table_list: analyzed_table | analyzed_table_list ',' analyzed_table ;
analyzed_table: table_name opt_column_list ;

reindex_statement
  : REINDEX
  | REINDEX qualified_name
  | REINDEX opt_utility_options reindexed_type opt_concurrently
  | REINDEX opt_utility_options reindexed_type opt_concurrently qualified_name
  ;
opt_utility_options: %empty | utility_options ;
reindexed_type: INDEX | TABLE | SCHEMA | DATABASE | SYSTEM ;

cluster_statement
  : CLUSTER opt_maintenance_options
  | CLUSTER opt_maintenance_options table_name opt_index_method
  | CLUSTER opt_maintenance_options identifier ON table_name
  ;
refresh_statement: REFRESH MATERIALIZED VIEW opt_concurrently table_name opt_with_data ;
checkpoint_statement: CHECKPOINT ;
load_statement: LOAD STRING ;

listen_statement: LISTEN identifier ;
unlisten_statement: UNLISTEN identifier | UNLISTEN '*' ;
notify_statement: NOTIFY identifier | NOTIFY identifier ',' character_string ;

pragma_statement
  : PRAGMA qualified_name
  | PRAGMA qualified_name '=' pragma_value
  | PRAGMA qualified_name '(' pragma_value ')'
  ;
pragma_value: setting_value | FULL ;
attach_statement
  : ATTACH value_expression AS column_name
  | ATTACH DATABASE value_expression AS column_name
  ;
detach_statement: DETACH column_name | DETACH DATABASE column_name ;


/* Procedural statements. Those of MySQL follow the standard's SQL/PSM. */

/* A commit_statement may start with END, which here ends the block. So it has a guard. */
body_statement
  : nested_statement | return_statement | call_statement

  | compound_statement | if_statement | case_statement | loop_statement
  | while_statement | repeat_statement | leave_statement | iterate_statement
  | variable_declaration | condition_declaration | handler_declaration
  | signal_statement | get_diagnostics_statement | set_statement

  | statement_block | try_statement | label_statement | goto_statement | break_statement
  | continue_statement | print_statement | raiserror_statement | throw_statement
  | waitfor_statement

  | declare_cursor | open_statement | fetch_statement | close_statement
  | prepare_statement | execute_statement | deallocate_statement
  | start_transaction_statement | DIALECT commit_statement | rollback_statement
  | savepoint_statement | release_savepoint_statement

  | table_definition | view_definition | index_definition
  | database_definition | sequence_generator_definition | user_defined_type_definition
  | synonym_definition | role_definition | statistics_definition | server_object_definition
  | alter_table_statement | alter_index_statement | alter_database_statement
  | alter_role_statement | alter_sequence_generator_statement | alter_object_statement
  | alter_server_object_statement | drop_statement | rename_table_statement
  | truncate_table_statement | grant_statement | revoke_statement | deny_statement

  | use_statement | show_statement | table_maintenance_statement | flush_statement
  | kill_statement | bulk_insert_statement | update_statistics_statement | checkpoint_statement
  | trigger_enablement_statement | administration_statement
  ;

compound_statement
  : BEGIN END
  | BEGIN body_statements END
  | STATEMENT_LABEL BEGIN END opt_ending_label
  | STATEMENT_LABEL BEGIN body_statements END opt_ending_label
  ;
opt_ending_label: %empty | identifier ;
/* Outside a routine, a plain BEGIN starts a transaction. */
anonymous_block
  : BEGIN BLOCK_NOT ATOMIC body_statements END
  | STATEMENT_LABEL BEGIN body_statements END opt_ending_label
  ;

if_statement
  : IF search_condition THEN body_statements END IF
  | IF search_condition THEN body_statements else_branches END IF
  | IF search_condition batch_statement %prec shorter_form
  | IF search_condition batch_statement ELSE batch_statement
  ;
else_branches: else_branch | elseif_branch | elseif_branch else_branches ;
elseif_branch: ELSEIF search_condition THEN body_statements ;
else_branch: ELSE body_statements ;

case_statement
  : CASE when_branches END CASE
  | CASE when_branches else_branch END CASE
  | CASE value_expression when_branches END CASE
  | CASE value_expression when_branches else_branch END CASE
  ;
when_branches: when_branch | when_branches when_branch ;
when_branch: WHEN value_expression THEN body_statements ;

loop_statement
  : LOOP body_statements END LOOP
  | STATEMENT_LABEL LOOP body_statements END LOOP opt_ending_label
  ;
while_statement
  : WHILE search_condition DO body_statements END WHILE
  | WHILE search_condition batch_statement
  | STATEMENT_LABEL WHILE search_condition DO body_statements END WHILE opt_ending_label
  ;
repeat_statement
  : REPEAT body_statements UNTIL search_condition END REPEAT
  | STATEMENT_LABEL REPEAT body_statements UNTIL search_condition END REPEAT opt_ending_label
  ;
leave_statement: LEAVE identifier ;
iterate_statement: ITERATE identifier ;

variable_declaration
  : DECLARE identifier_list parameter_type
  | DECLARE identifier_list parameter_type default_clause
  | DECLARE declared_variable_list
  ;
declared_variable_list: declared_variable | declared_variable_list ',' declared_variable ;
declared_variable
  : VARIABLE opt_as data_type
  | VARIABLE opt_as data_type '=' value_expression
  | VARIABLE opt_as TABLE table_elements
  | VARIABLE CURSOR
  ;

condition_declaration: DECLARE identifier CONDITION FOR condition_value ;
handler_declaration: DECLARE handler_type HANDLER FOR condition_value_list body_statement ;
handler_type: CONTINUE | EXIT | UNDO ;
condition_value_list: condition_value | condition_value_list ',' condition_value ;
condition_value: NUMBER | sqlstate | identifier | NOT FOUND ;
sqlstate: SQLSTATE STRING | SQLSTATE VALUE STRING ;

signal_statement
  : SIGNAL signal_value | SIGNAL signal_value SET set_clause_list
  | RESIGNAL | RESIGNAL SET set_clause_list
  | RESIGNAL signal_value | RESIGNAL signal_value SET set_clause_list
  ;
signal_value: sqlstate | identifier ;
get_diagnostics_statement
  : GET opt_diagnostics_area DIAGNOSTICS set_clause_list
  | GET opt_diagnostics_area DIAGNOSTICS CONDITION set_option_value set_clause_list
  ;
opt_diagnostics_area: %empty | CURRENT | STACKED ;

/* SQL Server's. A semicolon belongs to the statement before it, as ELSE may follow. */
batch_statements: batch_statement | batch_statements batch_statement ;
batch_statement
  : STATEMENT_START body_statement %prec shorter_form
  | STATEMENT_START body_statement semicolons %prec shorter_form
  ;
semicolons: ';' | semicolons ';' ;
opt_semicolons: %empty | semicolons ;

statement_block
  : BEGIN batch_statements END
  | BEGIN ATOMIC WITH '(' option_list ')' batch_statements END
  | BEGIN DIALECT semicolons batch_statements END
  ;
try_statement: try_block STATEMENT_START catch_block ;
try_block: BEGIN TRY opt_semicolons batch_statements END TRY ;
catch_block
  : BEGIN CATCH opt_semicolons END CATCH | BEGIN CATCH opt_semicolons batch_statements END CATCH
  ;

label_statement: GOTO_LABEL ;
goto_statement: GOTO identifier ;
break_statement: BREAK ;
continue_statement: CONTINUE ;
print_statement: PRINT value_expression ;
raiserror_statement
  : RAISERROR '(' value_expression_list ')'
  | RAISERROR '(' value_expression_list ')' WITH identifier_list
  ;
throw_statement: THROW | THROW value_expression ',' value_expression ',' value_expression ;
waitfor_statement: WAITFOR DELAY value_expression | WAITFOR TIME value_expression ;

procedure_call
  : EXEC called_procedure opt_with_options
  | EXEC called_procedure procedure_argument_list opt_with_options
  | EXEC '(' value_expression_list ')'
  | EXEC '(' value_expression_list ')' AS option
  | EXEC '(' value_expression_list ')' AT identifier
  | EXEC called_procedure result_sets
  | EXEC called_procedure procedure_argument_list result_sets
  | SYSTEM_PROCEDURE | SYSTEM_PROCEDURE procedure_argument_list
  ;
result_sets: WITH RESULT SETS '(' result_set_list ')' ;
result_set_list: table_elements | result_set_list ',' table_elements ;
called_procedure: procedure_name | VARIABLE '=' procedure_name ;
procedure_name: qualified_name | VARIABLE ;
procedure_argument_list: procedure_argument | procedure_argument_list ',' procedure_argument ;
procedure_argument
  : procedure_value | procedure_value parameter_direction
  | VARIABLE '=' procedure_value | VARIABLE '=' procedure_value parameter_direction
  ;
procedure_value: STRING | signed_number | VARIABLE | identifier | NULL | DEFAULT ;


/* MySQL's other statements */

describe_statement
  : describe_word table_name | describe_word TABLE table_name | describe_word table_name column_name
  ;
describe_word: DESCRIBE | DESC ;
help_statement: HELP STRING ;

rename_table_statement: RENAME TABLE table_renaming_list ;
table_renaming_list: table_renaming | table_renaming_list ',' table_renaming ;
table_renaming: table_name TO table_name ;

load_data_statement
  : LOAD DATA opt_load_options INFILE STRING opt_duplicate_handling INTO TABLE insertion_target
      opt_file_format opt_ignored_lines opt_loaded_columns opt_loaded_values
  ;
opt_load_options: %empty | LOCAL | load_priority | load_priority LOCAL ;
load_priority: LOW_PRIORITY | CONCURRENT ;
opt_duplicate_handling: %empty | REPLACE | IGNORE ;
opt_ignored_lines: %empty | IGNORE NUMBER LINES | IGNORE NUMBER ROWS ;
opt_loaded_columns: %empty | '(' table_name_list ')' ;
opt_loaded_values: %empty | SET set_clause_list ;
opt_file_format: %empty | file_format ;
file_format: file_format_part | file_format file_format_part ;
file_format_part
  : character_set_specification | FIELDS separators | COLUMNS separators | LINES separators
  ;
separators: separator | separators separator ;
separator
  : TERMINATED BY STRING | ENCLOSED BY STRING | OPTIONALLY ENCLOSED BY STRING
  | ESCAPED BY STRING | STARTING BY STRING
  ;

table_maintenance_statement
  : ANALYZE opt_unlogged TABLE table_name_list
  | ANALYZE opt_unlogged TABLE table_name_list histogram_change
  | OPTIMIZE opt_unlogged TABLE table_name_list
  | REPAIR opt_unlogged TABLE table_name_list opt_check_modes
  | CHECK TABLE table_name_list opt_check_modes
  | CHECKSUM TABLE table_name_list opt_check_modes
  ;
opt_unlogged: %empty | NO_WRITE_TO_BINLOG | LOCAL ;
histogram_change
  : UPDATE HISTOGRAM ON identifier_list | UPDATE HISTOGRAM ON identifier_list WITH NUMBER BUCKETS
  | DROP HISTOGRAM ON identifier_list
  ;
opt_check_modes: %empty | check_modes ;
check_modes: check_mode | check_modes check_mode ;
check_mode: QUICK | FAST | MEDIUM | EXTENDED | CHANGED | USE_FRM | FOR UPGRADE ;

flush_statement
  : FLUSH opt_unlogged flushed_list
  | FLUSH opt_unlogged TABLES opt_flush_lock
  | FLUSH opt_unlogged TABLES table_name_list opt_flush_lock
  ;
flushed_list: flushed | flushed_list ',' flushed ;
flushed: IDENTIFIER | IDENTIFIER LOGS | IDENTIFIER LOGS FOR CHANNEL column_name | QUERY CACHE ;
opt_flush_lock: %empty | WITH READ LOCK | FOR EXPORT ;
purge_statement: PURGE IDENTIFIER LOGS TO STRING | PURGE IDENTIFIER LOGS BEFORE value_expression ;
kill_statement: KILL set_option_value | KILL QUERY set_option_value | KILL CONNECTION set_option_value ;

event_definition
  : CREATE EVENT opt_if_not_exists qualified_name event_options DO body_statement
  | CREATE OR REPLACE EVENT opt_if_not_exists qualified_name event_options DO body_statement
  | CREATE routine_prefix EVENT opt_if_not_exists qualified_name event_options DO body_statement
  ;
alter_event_statement
  : ALTER EVENT qualified_name event_options
  | ALTER EVENT qualified_name event_options DO body_statement
  | ALTER EVENT qualified_name DO body_statement
  ;
event_options: event_option | event_options event_option ;
event_option
  : ON SCHEDULE AT value_expression | ON SCHEDULE EVERY value_expression interval_unit
  | STARTS value_expression | ENDS value_expression
  | ON COMPLETION PRESERVE | ON COMPLETION NOT PRESERVE
  | ENABLE | DISABLE | COMMENT STRING | RENAME TO qualified_name
  ;


/* SQL Server's other statements */

bulk_insert_statement: BULK INSERT table_name FROM STRING opt_with_options ;
update_statistics_statement
  : UPDATE STATISTICS table_name opt_with_options
  | UPDATE STATISTICS table_name identifier opt_with_options
  | UPDATE STATISTICS table_name column_list opt_with_options
  ;
synonym_definition: CREATE SYNONYM qualified_name FOR qualified_name ;
trigger_enablement_statement
  : enablement TRIGGER qualified_name_list trigger_target
  | enablement TRIGGER ALL trigger_target
  ;

server_object_type
  : LOGIN | CREDENTIAL | CERTIFICATE
  | SYMMETRIC KEY | ASYMMETRIC KEY | FULLTEXT CATALOG | FULLTEXT STOPLIST
  | EXTERNAL DATA SOURCE | EXTERNAL FILE FORMAT | XML SCHEMA COLLECTION
  | PARTITION FUNCTION | PARTITION SCHEME
  | SERVER ROLE | DATABASE SCOPED CREDENTIAL
  | ASSEMBLY
  ;
server_object_definition
  : CREATE LOGIN identifier opt_with_options
  | CREATE LOGIN identifier FROM user_source opt_with_options
  | CREATE CREDENTIAL identifier WITH option_list
  | CREATE MASTER KEY opt_encryption
  | CREATE CERTIFICATE identifier opt_encryption opt_with_options
  | CREATE SYMMETRIC KEY identifier opt_with_options
  | CREATE FULLTEXT CATALOG identifier opt_with_options opt_owner
  | CREATE FULLTEXT CATALOG identifier opt_with_options AS DEFAULT opt_owner
  | CREATE EXTERNAL DATA SOURCE identifier opt_with_options
  | CREATE EXTERNAL FILE FORMAT identifier opt_with_options
  | CREATE XML SCHEMA COLLECTION qualified_name AS value_expression
  | CREATE PARTITION FUNCTION identifier '(' data_type ')' AS RANGE opt_range_side FOR VALUES row
  | CREATE PARTITION SCHEME identifier AS PARTITION identifier opt_all TO '(' filegroup_list ')'
  | CREATE SERVER ROLE identifier opt_owner
  | CREATE FULLTEXT STOPLIST identifier opt_owner
  | CREATE FULLTEXT STOPLIST identifier FROM option_words opt_owner
  | CREATE DIALECT DATABASE SCOPED CREDENTIAL identifier WITH option_list
  | CREATE ASSEMBLY identifier opt_owner FROM value_expression_list opt_with_options
  | CREATE EVENT SESSION identifier ON identifier session_parts opt_with_options
  ;
opt_encryption: %empty | ENCRYPTION BY option_list ;
opt_owner: %empty | AUTHORIZATION identifier ;
opt_range_side: %empty | LEFT | RIGHT ;
opt_all: %empty | ALL ;
filegroup_list: filegroup | filegroup_list ',' filegroup ;
session_parts: session_part | session_parts session_part | session_parts ',' session_part ;
session_part
  : ADD event_or_target qualified_name
  | ADD event_or_target qualified_name '(' opt_event_settings opt_event_actions ')'
  | ADD event_or_target qualified_name '(' opt_event_settings opt_event_actions where_clause ')'
  | DROP event_or_target qualified_name
  ;
event_or_target: EVENT | TARGET ;
opt_event_settings: %empty | SET set_clause_list ;
opt_event_actions: %empty | ACTION '(' qualified_name_list ')' ;

alter_server_object_statement
  : ALTER LOGIN identifier enablement
  | ALTER LOGIN identifier WITH option_list
  | ALTER CREDENTIAL identifier WITH option_list
  | ALTER SERVER ROLE identifier ADD MEMBER identifier
  | ALTER SERVER ROLE identifier DROP MEMBER identifier
  | ALTER AUTHORIZATION ON securable TO identifier
  | ALTER AUTHORIZATION ON securable TO SCHEMA OWNER
  | ALTER PARTITION FUNCTION identifier '(' ')' IDENTIFIER RANGE row      /* SPLIT or MERGE */
  | ALTER PARTITION SCHEME identifier NEXT USED
  | ALTER PARTITION SCHEME identifier NEXT USED filegroup
  | ALTER XML SCHEMA COLLECTION qualified_name ADD value_expression
  | ALTER DIALECT DATABASE SCOPED CREDENTIAL identifier WITH option_list
  | ALTER ASSEMBLY identifier WITH option_list
  | ALTER EVENT SESSION identifier ON identifier assigned_option
  | ALTER EVENT SESSION identifier ON identifier session_parts opt_with_options
  ;

administration_statement
  : DBCC IDENTIFIER opt_with_options
  | DBCC IDENTIFIER arguments opt_with_options
  | BACKUP backup_subject TO option_list opt_with_options
  | RESTORE backup_subject opt_with_options
  | RESTORE backup_subject FROM option_list opt_with_options
  | RESTORE IDENTIFIER FROM option_list opt_with_options
  | RECONFIGURE opt_with_options
  | EXECUTE AS option opt_with_options
  | REVERT opt_with_options
  | OPEN SYMMETRIC KEY identifier DECRYPTION BY option opt_with_options
  | OPEN MASTER KEY DECRYPTION BY option
  | CLOSE SYMMETRIC KEY identifier | CLOSE MASTER KEY
  ;
backup_subject
  : DATABASE procedure_name | DATABASE procedure_name assigned_option_list | LOG procedure_name
  ;
