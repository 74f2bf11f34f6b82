/* Java 1.1 to 25. Rules bear the names of the Java Language Specification (JLS).

   A part that is absent leaves no element, which is why some rules list each
   combination of their parts. Only modifiers and compilation_unit can be empty.

   Without a symbol table, a.b may be a package, a type or a variable: all are a
   name. A few other constructs start alike and differ some tokens later. Those
   are the conflicts counted below, at which the parser follows both sides:

     i < n                  List<T>::new             an operand or a type
     (a)  (a & b)           (A) x  (A & B) x         an operand or a cast
     (a)                    (a) -> x                 or a lambda's parameter
     case c ? a : b -> x                             likewise
     case f(x)              case Point(var x)        a call or a record pattern
     static int n;          static { }               a modifier or not; so too
                                                     default and synchronized
     final class C { }      final int n;             whose modifier or annotation
     int @A [] a            int @A ... a             it is */

%glr-parser
%expect 64
%expect-rr 17

%define api.token.prefix {T_}

%token IDENTIFIER
%token INTEGER_LITERAL FLOATING_POINT_LITERAL CHARACTER_LITERAL STRING_LITERAL TEXT_BLOCK

%token ABSTRACT ASSERT BOOLEAN BREAK BYTE CASE CATCH CHAR CLASS CONST CONTINUE DEFAULT DO DOUBLE
%token ELSE ENUM EXTENDS FALSE FINAL FINALLY FLOAT FOR GOTO IF IMPLEMENTS IMPORT INSTANCEOF INT
%token INTERFACE LONG NATIVE NEW NULL PACKAGE PRIVATE PROTECTED PUBLIC RETURN SHORT STATIC
%token STRICTFP SUPER SWITCH SYNCHRONIZED THIS THROW THROWS TRANSIENT TRUE TRY VOID VOLATILE WHILE

/* Contextual keywords. java.yaxx makes one an IDENTIFIER wherever it does not parse. */
%token EXPORTS MODULE NON_SEALED OPEN OPENS PERMITS PROVIDES RECORD REQUIRES SEALED TO
%token TRANSITIVE UNDERSCORE USES WHEN WITH YIELD

%token ARROW "->" DOUBLE_COLON "::" ELLIPSIS "..." INCREMENT "++" DECREMENT "--"
%token AND "&&" OR "||" EQUAL "==" NOT_EQUAL "!=" LESS_OR_EQUAL "<=" GREATER_OR_EQUAL ">="
%token LEFT_SHIFT "<<"
%token JOINED_GREATER /* a > directly before another: part of a shift, or it closes type arguments */
%token ADD_ASSIGN "+=" SUBTRACT_ASSIGN "-=" MULTIPLY_ASSIGN "*=" DIVIDE_ASSIGN "/="
%token REMAINDER_ASSIGN "%=" AND_ASSIGN "&=" OR_ASSIGN "|=" XOR_ASSIGN "^="
%token LEFT_SHIFT_ASSIGN "<<=" RIGHT_SHIFT_ASSIGN ">>=" UNSIGNED_RIGHT_SHIFT_ASSIGN ">>>="

/* From loosest to tightest. The names in lower case are levels, not tokens. */
%precedence shorter_form /* gives way to whatever can continue it */
%precedence ELSE ';' '['
%left "||"
%left "&&"
%left '|'
%left '^'
%left '&'
%left "==" "!="
%left '<' '>' "<=" ">=" INSTANCEOF
%left "<<" JOINED_GREATER
%left '+' '-'
%left '*' '/' '%'
%precedence prefix_operator

%%

/* Packages and modules (JLS 7) */

compilation_unit
  : %empty
  | package_declaration
  | package_declaration import_declarations
  | package_declaration import_declarations type_declarations
  | package_declaration                     type_declarations
  |                     import_declarations
  |                     import_declarations type_declarations
  |                                         type_declarations
  |                     import_declarations type_declarations class_member_declarations
  |                     import_declarations                   class_member_declarations
  |                                         type_declarations class_member_declarations
  |                                                           class_member_declarations
  |                     import_declarations module_declaration
  |                                         module_declaration
  ;

package_declaration: PACKAGE name ';' | annotations PACKAGE name ';' ;

import_declarations
  : import_declaration                     %prec shorter_form
  | import_declarations import_declaration %prec shorter_form
  ;

import_declaration
  : IMPORT        name         ';'
  | IMPORT        name '.' '*' ';'
  | IMPORT STATIC name         ';'
  | IMPORT STATIC name '.' '*' ';'
  | IMPORT MODULE name         ';'
  | import_declaration ';' /* javac took import a;; import b; until Java 21 */
  ;

type_declarations: type_declaration | type_declarations type_declaration ;

type_declaration
  : class_declaration
  | enum_declaration
  | record_declaration
  | interface_declaration
  | annotation_interface_declaration
  | ';'
  ;

/* A compact source file, from its first field or method on. The class around them is implied. */
class_member_declarations
  : field_declaration
  | method_declaration
  | class_member_declarations field_declaration
  | class_member_declarations method_declaration
  | class_member_declarations type_declaration
  ;

module_declaration
  :                  MODULE name module_body
  |             OPEN MODULE name module_body
  | annotations      MODULE name module_body
  | annotations OPEN MODULE name module_body
  ;

module_body: '{' '}' | '{' module_directives '}' ;

module_directives: module_directive | module_directives module_directive ;

module_directive
  : REQUIRES name ';'
  | REQUIRES requires_modifiers name ';'
  | EXPORTS name ';'
  | EXPORTS name TO name_list ';'
  | OPENS name ';'
  | OPENS name TO name_list ';'
  | USES name ';'
  | PROVIDES name WITH name_list ';'
  ;

requires_modifiers: requires_modifier | requires_modifiers requires_modifier ;

requires_modifier: TRANSITIVE | STATIC ;

/* Names and types (JLS 4, 6) */

name: IDENTIFIER | name '.' IDENTIFIER ;

name_list: name | name_list ',' name ;

/* In a declaration, the annotations before the type are among the modifiers. */
type: primitive_type | class_type | array_type ;

reference_type: class_type | array_type | annotations class_type | annotations array_type ;

primitive_type: BOOLEAN | BYTE | SHORT | INT | LONG | CHAR | FLOAT | DOUBLE ;

class_type
  : name %prec shorter_form
  | member_type %prec shorter_form
  | parameterized_type
  ;

parameterized_type: name type_arguments | member_type type_arguments ;

/* One that is more than a name: Outer<T>.Inner, java.util.@A List */
member_type
  : name               '.' annotations IDENTIFIER
  | parameterized_type '.'             IDENTIFIER
  | parameterized_type '.' annotations IDENTIFIER
  | member_type        '.'             IDENTIFIER
  | member_type        '.' annotations IDENTIFIER
  ;

/* Not class_type dims, or a[i] and A[] would conflict. */
array_type: primitive_type dims | name dims | parameterized_type dims | member_type dims ;

dims: '[' ']' | annotations '[' ']' | dims '[' ']' | dims annotations '[' ']' ;

class_type_list
  : class_type
  | annotations class_type
  | class_type_list ',' class_type
  | class_type_list ',' annotations class_type
  ;

type_arguments: '<' type_argument_list '>' | '<' type_argument_list JOINED_GREATER ;

type_argument_list: type_argument | type_argument_list ',' type_argument ;

type_argument: reference_type | wildcard ;

wildcard: '?' | '?' wildcard_bounds | annotations '?' | annotations '?' wildcard_bounds ;

wildcard_bounds: EXTENDS reference_type | SUPER reference_type ;

type_parameters: '<' type_parameter_list '>' ;

type_parameter_list: type_parameter | type_parameter_list ',' type_parameter ;

type_parameter
  :             IDENTIFIER
  |             IDENTIFIER type_bound
  | annotations IDENTIFIER
  | annotations IDENTIFIER type_bound
  ;

type_bound: EXTENDS class_type | EXTENDS annotations class_type | type_bound additional_bound ;

additional_bound: '&' class_type | '&' annotations class_type ;

/* Classes (JLS 8) */

modifiers: %empty | modifiers modifier ;

modifier
  : annotation | PUBLIC | PROTECTED | PRIVATE | ABSTRACT | STATIC | FINAL | SEALED | NON_SEALED
  | DEFAULT | SYNCHRONIZED | NATIVE | STRICTFP | TRANSIENT | VOLATILE
  ;

class_declaration
  : modifiers CLASS IDENTIFIER                                                              class_body
  | modifiers CLASS IDENTIFIER                                                class_permits class_body
  | modifiers CLASS IDENTIFIER                               class_implements               class_body
  | modifiers CLASS IDENTIFIER                               class_implements class_permits class_body
  | modifiers CLASS IDENTIFIER                 class_extends                                class_body
  | modifiers CLASS IDENTIFIER                 class_extends                  class_permits class_body
  | modifiers CLASS IDENTIFIER                 class_extends class_implements               class_body
  | modifiers CLASS IDENTIFIER                 class_extends class_implements class_permits class_body
  | modifiers CLASS IDENTIFIER type_parameters                                              class_body
  | modifiers CLASS IDENTIFIER type_parameters                                class_permits class_body
  | modifiers CLASS IDENTIFIER type_parameters               class_implements               class_body
  | modifiers CLASS IDENTIFIER type_parameters               class_implements class_permits class_body
  | modifiers CLASS IDENTIFIER type_parameters class_extends                                class_body
  | modifiers CLASS IDENTIFIER type_parameters class_extends                  class_permits class_body
  | modifiers CLASS IDENTIFIER type_parameters class_extends class_implements               class_body
  | modifiers CLASS IDENTIFIER type_parameters class_extends class_implements class_permits class_body
  ;

class_extends: EXTENDS class_type | EXTENDS annotations class_type ;

class_implements: IMPLEMENTS class_type_list ;

class_permits: PERMITS name_list ;

class_body: '{' '}' | '{' class_body_declarations '}' ;

class_body_declarations: class_body_declaration | class_body_declarations class_body_declaration ;

class_body_declaration
  : field_declaration
  | method_declaration
  | constructor_declaration
  | instance_initializer
  | static_initializer
  | type_declaration
  ;

field_declaration: modifiers type variable_declarator_list ';' ;

variable_declarator_list: variable_declarator | variable_declarator_list ',' variable_declarator ;

variable_declarator: variable_declarator_id | variable_declarator_id '=' variable_initializer ;

variable_declarator_id: IDENTIFIER | IDENTIFIER dims ;

variable_initializer: expression | array_initializer ;

array_initializer
  : '{'                               '}'
  | '{'                           ',' '}'
  | '{' variable_initializer_list     '}'
  | '{' variable_initializer_list ',' '}'
  ;

variable_initializer_list
  : variable_initializer
  | variable_initializer_list ',' variable_initializer
  ;

method_declaration: modifiers method_header method_body ;

method_header
  :                             type method_declarator
  |                             type method_declarator throws
  |                             VOID method_declarator
  |                             VOID method_declarator throws
  | type_parameters             type method_declarator
  | type_parameters             type method_declarator throws
  | type_parameters             VOID method_declarator
  | type_parameters             VOID method_declarator throws
  | type_parameters annotations type method_declarator
  | type_parameters annotations type method_declarator throws
  | type_parameters annotations VOID method_declarator
  | type_parameters annotations VOID method_declarator throws
  ;

method_declarator: IDENTIFIER formal_parameters | IDENTIFIER formal_parameters dims ;

formal_parameters
  : '('                                              ')'
  | '('                        formal_parameter_list ')'
  | '(' receiver_parameter                           ')'
  | '(' receiver_parameter ',' formal_parameter_list ')'
  ;

receiver_parameter
  :                    type                THIS
  |                    type IDENTIFIER '.' THIS
  | variable_modifiers type                THIS
  | variable_modifiers type IDENTIFIER '.' THIS
  ;

formal_parameter_list: formal_parameter | formal_parameter_list ',' formal_parameter ;

formal_parameter
  :                    type                   variable_declarator_id
  |                    type             "..." IDENTIFIER
  |                    type annotations "..." IDENTIFIER
  | variable_modifiers type                   variable_declarator_id
  | variable_modifiers type             "..." IDENTIFIER
  | variable_modifiers type annotations "..." IDENTIFIER
  ;

variable_modifiers: variable_modifier | variable_modifiers variable_modifier ;

variable_modifier: annotation | FINAL ;

throws: THROWS class_type_list ;

method_body: block | ';' ;

instance_initializer: block ;

static_initializer: STATIC block ;

constructor_declaration
  : modifiers constructor_declarator        constructor_body
  | modifiers constructor_declarator throws constructor_body
  ;

constructor_declarator
  :                 IDENTIFIER formal_parameters
  | type_parameters IDENTIFIER formal_parameters
  ;

constructor_body
  : '{'                                                                   '}'
  | '{'                                                  block_statements '}'
  | '{'                  explicit_constructor_invocation                  '}'
  | '{'                  explicit_constructor_invocation block_statements '}'
  | '{' block_statements explicit_constructor_invocation                  '}'
  | '{' block_statements explicit_constructor_invocation block_statements '}'
  ;

explicit_constructor_invocation
  :                            THIS  arguments ';'
  |             type_arguments THIS  arguments ';'
  |                            SUPER arguments ';'
  |             type_arguments SUPER arguments ';'
  | name    '.'                SUPER arguments ';'
  | name    '.' type_arguments SUPER arguments ';'
  | primary '.'                SUPER arguments ';'
  | primary '.' type_arguments SUPER arguments ';'
  ;

enum_declaration
  : modifiers ENUM IDENTIFIER                  enum_body
  | modifiers ENUM IDENTIFIER class_implements enum_body
  ;

enum_body
  : '{'                                               '}'
  | '{'                        enum_body_declarations '}'
  | '{'                    ','                        '}'
  | '{'                    ',' enum_body_declarations '}'
  | '{' enum_constant_list                            '}'
  | '{' enum_constant_list     enum_body_declarations '}'
  | '{' enum_constant_list ','                        '}'
  | '{' enum_constant_list ',' enum_body_declarations '}'
  ;

enum_constant_list: enum_constant | enum_constant_list ',' enum_constant ;

enum_constant
  :             IDENTIFIER
  |             IDENTIFIER           class_body
  |             IDENTIFIER arguments
  |             IDENTIFIER arguments class_body
  | annotations IDENTIFIER
  | annotations IDENTIFIER           class_body
  | annotations IDENTIFIER arguments
  | annotations IDENTIFIER arguments class_body
  ;

enum_body_declarations: ';' | enum_body_declarations class_body_declaration ;

record_declaration
  : modifiers RECORD IDENTIFIER                 record_header                  record_body
  | modifiers RECORD IDENTIFIER                 record_header class_implements record_body
  | modifiers RECORD IDENTIFIER type_parameters record_header                  record_body
  | modifiers RECORD IDENTIFIER type_parameters record_header class_implements record_body
  ;

record_header: '(' ')' | '(' record_component_list ')' ;

record_component_list: record_component | record_component_list ',' record_component ;

record_component
  :             type                   IDENTIFIER
  |             type             "..." IDENTIFIER
  |             type annotations "..." IDENTIFIER
  | annotations type                   IDENTIFIER
  | annotations type             "..." IDENTIFIER
  | annotations type annotations "..." IDENTIFIER
  ;

record_body: '{' '}' | '{' record_body_declarations '}' ;

record_body_declarations
  : record_body_declaration
  | record_body_declarations record_body_declaration
  ;

record_body_declaration: class_body_declaration | compact_constructor_declaration ;

compact_constructor_declaration: modifiers IDENTIFIER constructor_body ;

/* Interfaces and annotations (JLS 9) */

interface_declaration
  : modifiers INTERFACE IDENTIFIER                                                     interface_body
  | modifiers INTERFACE IDENTIFIER                                   interface_permits interface_body
  | modifiers INTERFACE IDENTIFIER                 interface_extends                   interface_body
  | modifiers INTERFACE IDENTIFIER                 interface_extends interface_permits interface_body
  | modifiers INTERFACE IDENTIFIER type_parameters                                     interface_body
  | modifiers INTERFACE IDENTIFIER type_parameters                   interface_permits interface_body
  | modifiers INTERFACE IDENTIFIER type_parameters interface_extends                   interface_body
  | modifiers INTERFACE IDENTIFIER type_parameters interface_extends interface_permits interface_body
  ;

interface_extends: EXTENDS class_type_list ;

interface_permits: PERMITS name_list ;

interface_body: '{' '}' | '{' interface_member_declarations '}' ;

interface_member_declarations
  : interface_member_declaration
  | interface_member_declarations interface_member_declaration
  ;

interface_member_declaration: field_declaration | method_declaration | type_declaration ;

annotation_interface_declaration: modifiers '@' INTERFACE IDENTIFIER annotation_interface_body ;

annotation_interface_body: '{' '}' | '{' annotation_interface_member_declarations '}' ;

annotation_interface_member_declarations
  : annotation_interface_member_declaration
  | annotation_interface_member_declarations annotation_interface_member_declaration
  ;

annotation_interface_member_declaration
  : annotation_interface_element_declaration
  | field_declaration
  | type_declaration
  ;

annotation_interface_element_declaration
  : modifiers type IDENTIFIER '(' ')'                    ';'
  | modifiers type IDENTIFIER '(' ')'      default_value ';'
  | modifiers type IDENTIFIER '(' ')' dims               ';'
  | modifiers type IDENTIFIER '(' ')' dims default_value ';'
  ;

default_value: DEFAULT element_value ;

annotations: annotation | annotations annotation ;

annotation
  : '@' name
  | '@' name '(' ')'
  | '@' name '(' element_value ')'
  | '@' name '(' element_value_pair_list ')'
  ;

element_value_pair_list: element_value_pair | element_value_pair_list ',' element_value_pair ;

element_value_pair: IDENTIFIER '=' element_value ;

element_value: operand | conditional_expression | annotation | element_value_array_initializer ;

element_value_array_initializer
  : '{'                        '}'
  | '{'                    ',' '}'
  | '{' element_value_list     '}'
  | '{' element_value_list ',' '}'
  ;

element_value_list: element_value | element_value_list ',' element_value ;

/* Blocks, statements and patterns (JLS 14) */

block: '{' '}' | '{' block_statements '}' ;

block_statements: block_statement | block_statements block_statement ;

block_statement
  : local_variable_declaration_statement
  | class_declaration
  | enum_declaration
  | record_declaration
  | interface_declaration
  | statement
  ;

local_variable_declaration_statement: local_variable_declaration ';' ;

local_variable_declaration
  :                    type variable_declarator_list
  | variable_modifiers type variable_declarator_list
  ;

statement
  : block
  | empty_statement
  | labeled_statement
  | expression_statement
  | if_then_statement
  | if_then_else_statement
  | assert_statement
  | switch_statement
  | while_statement
  | do_statement
  | basic_for_statement
  | enhanced_for_statement
  | break_statement
  | continue_statement
  | return_statement
  | yield_statement
  | throw_statement
  | synchronized_statement
  | try_statement
  ;

empty_statement: ';' ;

labeled_statement: IDENTIFIER ':' statement ;

expression_statement: statement_expression ';' ;

statement_expression
  : assignment
  | pre_increment_expression
  | pre_decrement_expression
  | post_increment_expression
  | post_decrement_expression
  | method_invocation
  | class_instance_creation_expression
  ;

if_then_statement: IF '(' expression ')' statement %prec shorter_form ;

if_then_else_statement: IF '(' expression ')' statement ELSE statement ;

assert_statement: ASSERT expression ';' | ASSERT expression ':' expression ';' ;

switch_statement: SWITCH '(' expression ')' switch_block ;

switch_block
  : '{'                                             '}'
  | '{' switch_rules                                '}'
  | '{'                               switch_labels '}'
  | '{' switch_block_statement_groups               '}'
  | '{' switch_block_statement_groups switch_labels '}'
  ;

switch_rules: switch_rule | switch_rules switch_rule ;

switch_rule
  : switch_label "->" expression ';'
  | switch_label "->" block
  | switch_label "->" throw_statement
  ;

switch_block_statement_groups
  : switch_block_statement_group
  | switch_block_statement_groups switch_block_statement_group
  ;

switch_block_statement_group: switch_labels block_statements ;

switch_labels: switch_label ':' | switch_labels switch_label ':' ;

/* case Unit() is a record pattern: a call is no constant. */
switch_label
  : CASE case_constant_list             %dprec 1
  | CASE case_constant_list ',' DEFAULT
  | CASE pattern_list                   %dprec 2
  | CASE pattern_list guard
  | DEFAULT
  ;

case_constant_list: case_constant | case_constant_list ',' case_constant ;

/* Not any expression, or the x -> after it would start a lambda. */
case_constant: operand | conditional_expression ;

guard: WHEN operand | WHEN conditional_expression ;

while_statement: WHILE '(' expression ')' statement ;

do_statement: DO statement WHILE '(' expression ')' ';' ;

basic_for_statement
  : FOR '('          ';'            ';'            ')' statement
  | FOR '('          ';'            ';' for_update ')' statement
  | FOR '('          ';' expression ';'            ')' statement
  | FOR '('          ';' expression ';' for_update ')' statement
  | FOR '(' for_init ';'            ';'            ')' statement
  | FOR '(' for_init ';'            ';' for_update ')' statement
  | FOR '(' for_init ';' expression ';'            ')' statement
  | FOR '(' for_init ';' expression ';' for_update ')' statement
  ;

for_init: statement_expression_list | local_variable_declaration ;

for_update: statement_expression_list ;

statement_expression_list
  : statement_expression
  | statement_expression_list ',' statement_expression
  ;

enhanced_for_statement
  : FOR '('                    type variable_declarator_id ':' expression ')' statement
  | FOR '(' variable_modifiers type variable_declarator_id ':' expression ')' statement
  ;

break_statement: BREAK ';' | BREAK IDENTIFIER ';' ;

continue_statement: CONTINUE ';' | CONTINUE IDENTIFIER ';' ;

return_statement: RETURN ';' | RETURN expression ';' ;

yield_statement: YIELD expression ';' ;

throw_statement: THROW expression ';' ;

synchronized_statement: SYNCHRONIZED '(' expression ')' block ;

try_statement
  : TRY                        block catches
  | TRY                        block         finally
  | TRY                        block catches finally
  | TRY resource_specification block
  | TRY resource_specification block catches
  | TRY resource_specification block         finally
  | TRY resource_specification block catches finally
  ;

catches: catch_clause | catches catch_clause ;

catch_clause: CATCH '(' catch_formal_parameter ')' block ;

catch_formal_parameter
  :                    catch_type variable_declarator_id
  | variable_modifiers catch_type variable_declarator_id
  ;

catch_type: class_type | catch_type '|' class_type | catch_type '|' annotations class_type ;

finally: FINALLY block ;

resource_specification: '(' resource_list ')' | '(' resource_list ';' ')' ;

resource_list: resource | resource_list ';' resource ;

resource
  :                    type variable_declarator_id '=' expression
  | variable_modifiers type variable_declarator_id '=' expression
  | name
  | field_access
  | THIS
  | qualified_this
  ;

pattern_list: pattern | pattern_list ',' pattern ;

pattern: type_pattern | record_pattern ;

type_pattern: type IDENTIFIER | variable_modifiers type IDENTIFIER ;

record_pattern
  : type_name          '('                        ')'
  | type_name          '(' component_pattern_list ')'
  | parameterized_type '('                        ')'
  | parameterized_type '(' component_pattern_list ')'
  ;

/* With a name in its place, LALR(1) would give every call the conflict that case f( has. */
type_name: IDENTIFIER | name '.' IDENTIFIER ;

component_pattern_list: component_pattern | component_pattern_list ',' component_pattern ;

component_pattern: pattern | UNDERSCORE ;

/* Expressions (JLS 15). Precedence declarations stand for the JLS's ladder of rules, so that
   there is an additive_expression only where something is added. */

expression
  : name
  | primary
  | assignment
  | lambda_expression
  | lambda_cast_expression
  | conditional_expression
  | method_reference
  | switch_expression
  | cast_expression
  | post_increment_expression
  | post_decrement_expression
  | pre_increment_expression
  | pre_decrement_expression
  | unary_plus_expression
  | unary_minus_expression
  | bitwise_complement_expression
  | logical_complement_expression
  | multiplicative_expression
  | additive_expression
  | shift_expression
  | relational_expression
  | instanceof_expression
  | equality_expression
  | and_expression
  | exclusive_or_expression
  | inclusive_or_expression
  | conditional_and_expression
  | conditional_or_expression
  ;

/* What an operator can take without parentheses. A run of operators of one level is a list. */
operand
  : name
  | primary
  | method_reference
  | switch_expression
  | cast_expression
  | post_increment_expression
  | post_decrement_expression
  | pre_increment_expression
  | pre_decrement_expression
  | unary_plus_expression
  | unary_minus_expression
  | bitwise_complement_expression
  | logical_complement_expression
  | multiplicative_expression  %prec shorter_form
  | additive_expression        %prec shorter_form
  | shift_expression
  | relational_expression
  | instanceof_expression
  | equality_expression
  | and_expression             %prec shorter_form
  | exclusive_or_expression    %prec shorter_form
  | inclusive_or_expression    %prec shorter_form
  | conditional_and_expression %prec shorter_form
  | conditional_or_expression  %prec shorter_form
  ;

primary
  : literal
  | class_literal
  | THIS
  | qualified_this
  | parenthesized_expression
  | class_instance_creation_expression
  | array_creation_expression
  | field_access
  | array_access
  | method_invocation
  ;

literal
  : INTEGER_LITERAL | FLOATING_POINT_LITERAL | CHARACTER_LITERAL | STRING_LITERAL | TEXT_BLOCK
  | TRUE | FALSE | NULL
  ;

class_literal: name '.' CLASS | primitive_type '.' CLASS | array_type '.' CLASS | VOID '.' CLASS ;

qualified_this: name '.' THIS ;

parenthesized_expression: '(' expression ')' ;

class_instance_creation_expression
  :             NEW                type_to_instantiate arguments
  |             NEW                type_to_instantiate arguments class_body
  |             NEW type_arguments type_to_instantiate arguments
  |             NEW type_arguments type_to_instantiate arguments class_body
  | name    '.' NEW                type_to_instantiate arguments
  | name    '.' NEW                type_to_instantiate arguments class_body
  | name    '.' NEW type_arguments type_to_instantiate arguments
  | name    '.' NEW type_arguments type_to_instantiate arguments class_body
  | primary '.' NEW                type_to_instantiate arguments
  | primary '.' NEW                type_to_instantiate arguments class_body
  | primary '.' NEW type_arguments type_to_instantiate arguments
  | primary '.' NEW type_arguments type_to_instantiate arguments class_body
  ;

type_to_instantiate
  :             class_type
  |             name        diamond
  |             member_type diamond
  | annotations class_type
  | annotations name        diamond
  | annotations member_type diamond
  ;

diamond: '<' '>' ;

arguments: '(' ')' | '(' argument_list ')' ;

argument_list: expression | argument_list ',' expression ;

array_creation_expression
  : NEW element_type dim_exprs      %prec shorter_form
  | NEW element_type dim_exprs dims %prec shorter_form
  | NEW element_type dims array_initializer
  ;

element_type: primitive_type | class_type | annotations primitive_type | annotations class_type ;

dim_exprs: dim_expr | dim_exprs dim_expr ;

dim_expr: '[' expression ']' | annotations '[' expression ']' ;

field_access: primary '.' IDENTIFIER | SUPER '.' IDENTIFIER | name '.' SUPER '.' IDENTIFIER ;

array_access: name '[' expression ']' | primary '[' expression ']' ;

method_invocation
  :                                   method_name arguments
  | name           '.'                method_name arguments
  | name           '.' type_arguments method_name arguments
  | primary        '.'                method_name arguments
  | primary        '.' type_arguments method_name arguments
  |          SUPER '.'                method_name arguments
  |          SUPER '.' type_arguments method_name arguments
  | name '.' SUPER '.'                method_name arguments
  | name '.' SUPER '.' type_arguments method_name arguments
  ;

method_name: IDENTIFIER ;

method_reference
  : method_reference_target "::"                method_name
  | method_reference_target "::" type_arguments method_name
  | method_reference_target "::"                NEW
  | method_reference_target "::" type_arguments NEW
  ;

method_reference_target
  : name | primary | SUPER | name '.' SUPER | parameterized_type | member_type | array_type
  ;

post_increment_expression: name "++" | primary "++" ;

post_decrement_expression: name "--" | primary "--" ;

pre_increment_expression: "++" name | "++" primary ;

pre_decrement_expression: "--" name | "--" primary ;

unary_plus_expression: '+' operand %prec prefix_operator ;

unary_minus_expression: '-' operand %prec prefix_operator ;

bitwise_complement_expression: '~' operand %prec prefix_operator ;

logical_complement_expression: '!' operand %prec prefix_operator ;

cast_expression
  : '('             primitive_type ')' operand %prec prefix_operator
  | '(' annotations primitive_type ')' operand %prec prefix_operator
  | '(' reference_type             ')' unary_expression_not_plus_minus
  | '(' intersection_type          ')' unary_expression_not_plus_minus
  ;

intersection_type: reference_type additional_bound | intersection_type additional_bound ;

/* (a) - b is a subtraction. */
unary_expression_not_plus_minus
  : name
  | primary
  | method_reference
  | switch_expression
  | cast_expression
  | post_increment_expression
  | post_decrement_expression
  | bitwise_complement_expression
  | logical_complement_expression
  ;

multiplicative_expression
  : operand '*' operand | multiplicative_expression '*' operand
  | operand '/' operand | multiplicative_expression '/' operand
  | operand '%' operand | multiplicative_expression '%' operand
  ;

additive_expression
  : operand '+' operand | additive_expression '+' operand
  | operand '-' operand | additive_expression '-' operand
  ;

shift_expression
  : operand "<<" operand
  | operand JOINED_GREATER '>' operand                %prec "<<"
  | operand JOINED_GREATER JOINED_GREATER '>' operand %prec "<<"
  ;

relational_expression
  : operand '<' operand | operand '>' operand | operand "<=" operand | operand ">=" operand
  ;

instanceof_expression
  : operand INSTANCEOF reference_type
  | operand INSTANCEOF primitive_type
  | operand INSTANCEOF pattern
  ;

equality_expression: operand "==" operand | operand "!=" operand ;

and_expression: operand '&' operand | and_expression '&' operand ;

exclusive_or_expression: operand '^' operand | exclusive_or_expression '^' operand ;

inclusive_or_expression: operand '|' operand | inclusive_or_expression '|' operand ;

conditional_and_expression: operand "&&" operand | conditional_and_expression "&&" operand ;

conditional_or_expression: operand "||" operand | conditional_or_expression "||" operand ;

conditional_expression: operand '?' expression ':' expression ;

assignment: left_hand_side assignment_operator expression ;

left_hand_side: name | field_access | array_access | parenthesized_expression ;

assignment_operator
  : '=' | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" | ">>>="
  ;

lambda_expression: lambda_parameters "->" lambda_body ;

lambda_parameters
  : IDENTIFIER
  | '(' ')'
  | '(' identifier_list ')'
  | '(' formal_parameter_list ')'
  ;

identifier_list: IDENTIFIER | identifier_list ',' IDENTIFIER ;

lambda_body: expression | block ;

/* Unlike other casts it is no operand, since the lambda takes all that follows. */
lambda_cast_expression
  : '(' reference_type    ')' lambda_expression
  | '(' reference_type    ')' lambda_cast_expression
  | '(' intersection_type ')' lambda_expression
  | '(' intersection_type ')' lambda_cast_expression
  ;

switch_expression: SWITCH '(' expression ')' switch_block ;
