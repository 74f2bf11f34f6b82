/* FORTRAN 77, after ANSI X3.9-1978, with the extensions that most compilers share
   and the parts of later standards that fixed-form code has taken up.
   The scanner has already told keywords from names. */

%define api.token.prefix {T_}
%define parse.error detailed

%token NAME "name" STATEMENT_FUNCTION_NAME "statement function" LABEL "label"
%token INTEGER_CONSTANT REAL_CONSTANT DOUBLE_PRECISION_CONSTANT COMPLEX_CONSTANT
%token CHARACTER_CONSTANT HOLLERITH_CONSTANT BOZ_CONSTANT TRUE ".TRUE." FALSE ".FALSE."
%token REPEATABLE_EDIT_DESCRIPTOR NONREPEATABLE_EDIT_DESCRIPTOR
%token POWER "**" CONCATENATE "//" DOUBLE_COLON "::"
%token EQ ".EQ." NE ".NE." LT ".LT." LE ".LE." GT ".GT." GE ".GE."
%token NOT ".NOT." AND ".AND." OR ".OR." EQV ".EQV." NEQV ".NEQV." XOR ".XOR."

%token PROGRAM FUNCTION SUBROUTINE BLOCK_DATA RECURSIVE ENTRY END
%token INTEGER REAL DOUBLE_PRECISION COMPLEX DOUBLE_COMPLEX LOGICAL CHARACTER BYTE
%token DIMENSION COMMON EQUIVALENCE IMPLICIT NONE PARAMETER EXTERNAL INTRINSIC SAVE
%token DATA FORMAT NAMELIST INCLUDE
%token ASSIGN TO GO_TO IF THEN ELSE_IF ELSE END_IF DO WHILE END_DO EXIT CYCLE
%token SELECT_CASE CASE DEFAULT END_SELECT CONTINUE STOP PAUSE CALL RETURN
%token READ WRITE PRINT OPEN CLOSE INQUIRE BACKSPACE ENDFILE REWIND
%token USE INTERFACE END_INTERFACE PROCEDURE ALLOCATE DEALLOCATE ERROR_STOP
%token MODULE CONTAINS PUBLIC PRIVATE IMPORT ABSTRACT PURE IMPURE ELEMENTAL RESULT BIND
%token TYPE CLASS SEQUENCE GENERIC FINAL END_TYPE
%token POINTER ALLOCATABLE TARGET OPTIONAL VALUE VOLATILE PROTECTED INTENT
%token NULLIFY FLUSH WHERE ELSEWHERE END_WHERE FORALL END_FORALL
%token OPEN_ARRAY "(/" CLOSE_ARRAY "/)" ARROW "=>" CONSTRUCT_NAME "construct name"
%token OPEN_KIND "( of a kind" /* the first ( of IMPLICIT REAL(8) (A-H) */

/* These hold no text, but for a semicolon between statements. */
%token END_OF_STATEMENT "end of statement"
%token END_OF_BLOCK "end of block"  /* before ELSE, END IF, END DO and their like */
%token END_OF_LOOP "end of DO loop" /* after the statement whose label a DO names */

%%

/* ---- Program units ---- */

executable_program: %empty | executable_program program_unit;

program_unit
  : main_program
  | function_subprogram
  | subroutine_subprogram
  | block_data_subprogram
  | module
  ;

main_program: program_statement body | body;
function_subprogram: function_statement body;
subroutine_subprogram: subroutine_statement body;

block_data_subprogram
  : block_data_statement end_statement
  | block_data_statement specification_part end_statement
  ;

module
  : module_statement                                    end_statement
  | module_statement                    subprogram_part end_statement
  | module_statement specification_part                 end_statement
  | module_statement specification_part subprogram_part end_statement
  ;

body
  :                                                   end_statement
  |                                   subprogram_part end_statement
  |                    execution_part                 end_statement
  |                    execution_part subprogram_part end_statement
  | specification_part                                end_statement
  | specification_part                subprogram_part end_statement
  | specification_part execution_part                 end_statement
  | specification_part execution_part subprogram_part end_statement
  ;

subprogram_part
  : contains_statement
  | subprogram_part function_subprogram
  | subprogram_part subroutine_subprogram
  ;

contains_statement: label CONTAINS END_OF_STATEMENT;
module_statement: label MODULE NAME END_OF_STATEMENT;

label: %empty | LABEL;

program_statement
  : label PROGRAM NAME END_OF_STATEMENT
  | label PROGRAM NAME dummy_arguments END_OF_STATEMENT
  ;

function_statement
  : label FUNCTION NAME dummy_arguments END_OF_STATEMENT
  | label FUNCTION NAME dummy_arguments function_suffix END_OF_STATEMENT
  | label function_prefix FUNCTION NAME dummy_arguments END_OF_STATEMENT
  | label function_prefix FUNCTION NAME dummy_arguments function_suffix END_OF_STATEMENT
  | label function_prefix FUNCTION NAME length_specification dummy_arguments END_OF_STATEMENT
  ;

function_prefix
  : type
  | RECURSIVE | RECURSIVE type | type RECURSIVE
  | prefix_list | prefix_list type | type prefix_list
  | RECURSIVE type prefix_list | prefix_list type RECURSIVE | prefix_list type prefix_list
  ;

prefix_list: prefix | RECURSIVE prefix | prefix_list prefix | prefix_list RECURSIVE;
prefix: PURE | IMPURE | ELEMENTAL;

function_suffix: result | language_binding | result language_binding | language_binding result;
result: RESULT '(' NAME ')';
language_binding: BIND '(' specifier_list ')';

subroutine_statement
  : label SUBROUTINE NAME END_OF_STATEMENT
  | label SUBROUTINE NAME dummy_arguments END_OF_STATEMENT
  | label SUBROUTINE NAME dummy_arguments language_binding END_OF_STATEMENT
  | label RECURSIVE SUBROUTINE NAME END_OF_STATEMENT
  | label RECURSIVE SUBROUTINE NAME dummy_arguments END_OF_STATEMENT
  | label RECURSIVE SUBROUTINE NAME dummy_arguments language_binding END_OF_STATEMENT
  | label prefix_list SUBROUTINE NAME END_OF_STATEMENT
  | label prefix_list SUBROUTINE NAME dummy_arguments END_OF_STATEMENT
  | label prefix_list SUBROUTINE NAME dummy_arguments language_binding END_OF_STATEMENT
  ;

block_data_statement
  : label BLOCK_DATA END_OF_STATEMENT
  | label BLOCK_DATA NAME END_OF_STATEMENT
  ;

entry_statement: ENTRY NAME | ENTRY NAME dummy_arguments;

dummy_arguments: '(' ')' | '(' dummy_argument_list ')';
dummy_argument_list: dummy_argument | dummy_argument_list ',' dummy_argument;
dummy_argument: NAME | '*';

end_statement
  : label END END_OF_STATEMENT
  | label END unit_keyword END_OF_STATEMENT
  | label END unit_keyword NAME END_OF_STATEMENT
  ;

unit_keyword: PROGRAM | FUNCTION | SUBROUTINE | BLOCK_DATA | MODULE;

/* ---- The order of statements ---- */

specification_part
  : specification
  | nonexecutable_statement
  | specification_part specification
  | specification_part nonexecutable_statement
  ;

execution_part
  : executable_construct
  | execution_part executable_construct
  | execution_part nonexecutable_statement
  ;

block: %empty | block executable_construct | block nonexecutable_statement;

specification
  : label specification_statement END_OF_STATEMENT
  | interface_block
  | derived_type_definition
  ;

/* These may stand among specifications and among executable statements. */
nonexecutable_statement
  : label format_statement END_OF_STATEMENT
  | label data_statement END_OF_STATEMENT
  | label entry_statement END_OF_STATEMENT
  | label namelist_statement END_OF_STATEMENT
  | label include_statement END_OF_STATEMENT
  ;

executable_construct
  : executable_statement
  | block_if
  | do_loop
  | select_case
  | where_construct
  | forall_construct
  ;

executable_statement
  : label action_statement END_OF_STATEMENT
  | label logical_if_statement END_OF_STATEMENT
  ;

/* ---- Specification statements ---- */

specification_statement
  : type_statement
  | dimension_statement
  | common_statement
  | equivalence_statement
  | implicit_statement
  | parameter_statement
  | external_statement
  | intrinsic_statement
  | save_statement
  | statement_function_statement
  | use_statement
  | import_statement
  | procedure_statement
  | access_statement
  | attribute_statement
  | cray_pointer_statement
  ;

type_statement
  : type entity_list
  | type ',' entity_list
  | type "::" entity_list
  | type ',' entity_list "::" entity_list /* attributes are written like entities */
  ;

type
  : type_name
  | type_name length_specification
  | type_name '(' specifier_list ')'
  | TYPE '(' NAME ')'
  | CLASS '(' NAME ')'
  | CLASS '(' '*' ')'
  ;

type_name
  : INTEGER | REAL | DOUBLE_PRECISION | COMPLEX | DOUBLE_COMPLEX | LOGICAL | CHARACTER | BYTE
  ;

length_specification: '*' INTEGER_CONSTANT | '*' '(' expression ')' | '*' '(' '*' ')';

entity_list: entity | entity_list ',' entity;

entity
  : declarator
  | declarator '/' data_value_list '/'
  | declarator '=' expression
  | declarator "=>" designator
  | language_binding
  ;

declarator
  : NAME
  | NAME length_specification
  | NAME length_specification '(' dimension_declarator_list ')'
  | array_declarator
  | array_declarator length_specification
  ;

array_declarator: NAME '(' dimension_declarator_list ')';

dimension_declarator_list
  : dimension_declarator
  | dimension_declarator_list ',' dimension_declarator
  ;

dimension_declarator: upper_bound | lower_bound ':' upper_bound | lower_bound ':' | ':';
lower_bound: expression;
upper_bound: expression | '*';

dimension_statement: DIMENSION array_declarator_list | DIMENSION "::" array_declarator_list;
array_declarator_list: array_declarator | array_declarator_list ',' array_declarator;

common_statement: COMMON common_list;

common_list
  : common_item
  | common_block_name common_item
  | common_list ',' common_item
  | common_list common_block_name common_item
  | common_list ',' common_block_name common_item
  ;

common_block_name: '/' NAME '/' | "//";
common_item: NAME | array_declarator;

equivalence_statement: EQUIVALENCE equivalence_group_list;
equivalence_group_list: equivalence_group | equivalence_group_list ',' equivalence_group;
equivalence_group: '(' equivalence_list ')';
equivalence_list: designator ',' designator | equivalence_list ',' designator;

implicit_statement: IMPLICIT NONE | IMPLICIT implicit_list;
implicit_list: implicit_item | implicit_list ',' implicit_item;

implicit_item
  : type_name '(' letter_range_list ')'
  | type_name length_specification '(' letter_range_list ')'
  | type_name OPEN_KIND specifier_list ')' '(' letter_range_list ')'
  ;

letter_range_list: letter_range | letter_range_list ',' letter_range;
letter_range: NAME | NAME '-' NAME;

parameter_statement: PARAMETER '(' constant_definition_list ')';

constant_definition_list
  : constant_definition
  | constant_definition_list ',' constant_definition
  ;

constant_definition: NAME '=' expression;

external_statement: EXTERNAL name_list | EXTERNAL "::" name_list;
intrinsic_statement: INTRINSIC name_list | INTRINSIC "::" name_list;

/* Only those of USE, PUBLIC and PRIVATE hold more than names. */
name_list
  : NAME                  | name_list ',' NAME
  | rename                | name_list ',' rename
  | generic_specification | name_list ',' generic_specification
  ;

save_statement: SAVE | SAVE save_list | SAVE "::" save_list;
save_list: save_item | save_list ',' save_item;
save_item: NAME | common_block_name;

statement_function_statement: STATEMENT_FUNCTION_NAME dummy_arguments '=' expression;

namelist_statement: NAMELIST namelist;

namelist
  : namelist_group_name NAME
  | namelist ',' NAME
  | namelist namelist_group_name NAME
  | namelist ',' namelist_group_name NAME
  ;

namelist_group_name: '/' NAME '/';

include_statement: INCLUDE CHARACTER_CONSTANT;

/* ---- DATA ---- */

data_statement: DATA data_set_list;
data_set_list: data_set | data_set_list data_set | data_set_list ',' data_set;
data_set: data_item_list '/' data_value_list '/';
data_item_list: data_item | data_item_list ',' data_item;
data_item: designator | data_implied_do_list;
data_implied_do_list: '(' data_item_list ',' do_control ')';
data_value_list: data_value | data_value_list ',' data_value;
data_value: data_constant | repeat_count '*' data_constant;
repeat_count: INTEGER_CONSTANT | NAME;
data_constant: constant | sign constant | NAME | sign NAME;

/* ---- Blocks ---- */

block_if
  : if_block end_if_statement
  | if_block else_block end_if_statement
  | if_block else_if_block_list end_if_statement
  | if_block else_if_block_list else_block end_if_statement
  ;

if_block: block_if_statement block END_OF_BLOCK;
else_if_block_list: else_if_block | else_if_block_list else_if_block;
else_if_block: else_if_statement block END_OF_BLOCK;
else_block: else_statement block END_OF_BLOCK;

block_if_statement
  : label                    IF '(' expression ')' THEN END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' IF '(' expression ')' THEN END_OF_STATEMENT
  ;

else_if_statement
  : label ELSE_IF '(' expression ')' THEN                END_OF_STATEMENT
  | label ELSE_IF '(' expression ')' THEN CONSTRUCT_NAME END_OF_STATEMENT
  ;

else_statement: label ELSE END_OF_STATEMENT | label ELSE CONSTRUCT_NAME END_OF_STATEMENT;
end_if_statement: label END_IF END_OF_STATEMENT | label END_IF CONSTRUCT_NAME END_OF_STATEMENT;

/* A terminal statement is the last of the innermost loop that ends at it. */
do_loop: do_statement block END_OF_LOOP | do_statement block END_OF_BLOCK end_do_statement;

do_statement
  : label DO END_OF_STATEMENT
  | label DO loop_control END_OF_STATEMENT
  | label DO ',' loop_control END_OF_STATEMENT
  | label DO label_reference END_OF_STATEMENT
  | label DO label_reference loop_control END_OF_STATEMENT
  | label DO label_reference ',' loop_control END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO loop_control END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO ',' loop_control END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO label_reference END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO label_reference loop_control END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' DO label_reference ',' loop_control END_OF_STATEMENT
  ;

loop_control: do_control | WHILE '(' expression ')';

do_control
  : NAME '=' expression ',' expression
  | NAME '=' expression ',' expression ',' expression
  ;

end_do_statement: label END_DO END_OF_STATEMENT | label END_DO CONSTRUCT_NAME END_OF_STATEMENT;

select_case
  : select_case_statement END_OF_BLOCK end_select_statement
  | select_case_statement END_OF_BLOCK case_block_list end_select_statement
  ;

case_block_list: case_block | case_block_list case_block;
case_block: case_statement block END_OF_BLOCK;

select_case_statement
  : label                    SELECT_CASE '(' expression ')' END_OF_STATEMENT
  | label CONSTRUCT_NAME ':' SELECT_CASE '(' expression ')' END_OF_STATEMENT
  ;

case_statement
  : label CASE '(' case_value_list ')' END_OF_STATEMENT
  | label CASE '(' case_value_list ')' CONSTRUCT_NAME END_OF_STATEMENT
  | label CASE DEFAULT END_OF_STATEMENT
  | label CASE DEFAULT CONSTRUCT_NAME END_OF_STATEMENT
  ;

case_value_list: case_value | case_value_list ',' case_value;
case_value: expression | range;

end_select_statement
  : label END_SELECT END_OF_STATEMENT
  | label END_SELECT CONSTRUCT_NAME END_OF_STATEMENT
  ;

where_construct
  : where_block end_where_statement
  | where_block elsewhere_block_list end_where_statement
  ;

where_block: where_construct_statement block END_OF_BLOCK;
elsewhere_block_list: elsewhere_block | elsewhere_block_list elsewhere_block;
elsewhere_block: elsewhere_statement block END_OF_BLOCK;
where_construct_statement: label WHERE '(' expression ')' END_OF_STATEMENT;

elsewhere_statement
  : label ELSEWHERE END_OF_STATEMENT
  | label ELSEWHERE '(' expression ')' END_OF_STATEMENT
  ;

end_where_statement: label END_WHERE END_OF_STATEMENT;

forall_construct: forall_construct_statement block END_OF_BLOCK end_forall_statement;
forall_construct_statement: label FORALL forall_header END_OF_STATEMENT;
forall_header: '(' forall_index_list ')' | '(' forall_index_list ',' expression ')';
forall_index_list: forall_index | forall_index_list ',' forall_index;
forall_index: NAME '=' range | NAME '=' strided_range;
end_forall_statement: label END_FORALL END_OF_STATEMENT;

/* ---- Statements that a logical IF may hold ---- */

logical_if_statement: IF '(' expression ')' action_statement;

action_statement
  : assignment_statement
  | assign_statement
  | unconditional_go_to_statement
  | computed_go_to_statement
  | assigned_go_to_statement
  | arithmetic_if_statement
  | continue_statement
  | exit_statement
  | cycle_statement
  | stop_statement
  | pause_statement
  | call_statement
  | return_statement
  | read_statement
  | write_statement
  | print_statement
  | open_statement
  | close_statement
  | inquire_statement
  | backspace_statement
  | endfile_statement
  | rewind_statement
  | allocate_statement
  | deallocate_statement
  | pointer_assignment_statement
  | nullify_statement
  | flush_statement
  | where_statement
  | forall_statement
  ;

assignment_statement: designator '=' expression;
assign_statement: ASSIGN label_reference TO NAME;
unconditional_go_to_statement: GO_TO label_reference;

computed_go_to_statement
  : GO_TO '(' label_list ')' expression
  | GO_TO '(' label_list ')' ',' expression
  ;

assigned_go_to_statement
  : GO_TO NAME
  | GO_TO NAME '(' label_list ')'
  | GO_TO NAME ',' '(' label_list ')'
  ;

label_list: label_reference | label_list ',' label_reference;
label_reference: INTEGER_CONSTANT;

arithmetic_if_statement
  : IF '(' expression ')' label_reference ',' label_reference ',' label_reference
  ;

continue_statement: CONTINUE;
exit_statement: EXIT | EXIT CONSTRUCT_NAME;
cycle_statement: CYCLE | CYCLE CONSTRUCT_NAME;
stop_statement: STOP | STOP expression | ERROR_STOP | ERROR_STOP expression;
pause_statement: PAUSE | PAUSE expression;
return_statement: RETURN | RETURN expression;

call_statement
  : CALL NAME
  | CALL NAME '(' ')'
  | CALL NAME '(' argument_list ')'
  | CALL structure_component
  ;

/* ---- Input and output ---- */

read_statement
  : READ control_information_list
  | READ control_information_list io_list
  | READ control_information_list ',' io_list
  | READ format_identifier
  | READ format_identifier ',' io_list
  ;

write_statement
  : WRITE control_information_list
  | WRITE control_information_list io_list
  | WRITE control_information_list ',' io_list
  ;

print_statement
  : PRINT format_identifier
  | PRINT format_identifier ',' io_list
  | PRINT '(' expression ')'
  | PRINT '(' expression ')' ',' io_list
  ;

open_statement: OPEN control_information_list;
close_statement: CLOSE control_information_list;
inquire_statement: INQUIRE control_information_list;
backspace_statement: BACKSPACE unit_identifier | BACKSPACE control_information_list;
endfile_statement: ENDFILE unit_identifier | ENDFILE control_information_list;
rewind_statement: REWIND unit_identifier | REWIND control_information_list;
flush_statement: FLUSH unit_identifier | FLUSH control_information_list;

control_information_list: '(' specifier_list ')';
specifier_list: specifier | specifier_list ',' specifier;
specifier: expression | '*' | ':' | NAME '=' expression | NAME '=' '*' | NAME '=' ':';
unit_identifier: INTEGER_CONSTANT | designator;

format_identifier
  : '*'
  | label_reference
  | CHARACTER_CONSTANT
  | designator
  | format_identifier "//" primary
  ;

io_list: io_item | io_list ',' io_item;
io_item: expression | implied_do_list;
implied_do_list: '(' io_list ',' do_control ')';

/* ---- FORMAT. Compilers do without most of its commas. ---- */

format_statement: FORMAT format_specification;
format_specification: '(' ')' | '(' format_list ')' | '(' format_list ',' ')';
format_list: format_item | format_list format_item | format_list ',' format_item;

format_item
  : REPEATABLE_EDIT_DESCRIPTOR
  | INTEGER_CONSTANT REPEATABLE_EDIT_DESCRIPTOR
  | format_specification
  | INTEGER_CONSTANT format_specification
  | NONREPEATABLE_EDIT_DESCRIPTOR
  | CHARACTER_CONSTANT
  | HOLLERITH_CONSTANT
  | '/'
  | INTEGER_CONSTANT '/'
  | ':'
  ;

/* ---- Expressions, from the loosest operator to the tightest ---- */

expression: logical_disjunct | expression equivalence_operator logical_disjunct;
equivalence_operator: ".EQV." | ".NEQV." | ".XOR.";
logical_disjunct: logical_term | logical_disjunct ".OR." logical_term;
logical_term: logical_factor | logical_term ".AND." logical_factor;
logical_factor: relational_expression | ".NOT." logical_factor;

relational_expression
  : character_expression
  | character_expression relational_operator character_expression
  ;

relational_operator: ".EQ." | ".NE." | ".LT." | ".LE." | ".GT." | ".GE.";
character_expression: arithmetic_expression | character_expression "//" arithmetic_expression;

arithmetic_expression
  : term
  | sign term
  | arithmetic_expression '+' term
  | arithmetic_expression '-' term
  | arithmetic_expression '+' sign term
  | arithmetic_expression '-' sign term
  ;

term: factor | term '*' factor | term '/' factor | term '*' sign factor | term '/' sign factor;
factor: primary | primary "**" factor | primary "**" sign factor;
sign: '+' | '-';
primary: constant | designator | '(' expression ')' | array_constructor;

constant
  : INTEGER_CONSTANT
  | REAL_CONSTANT
  | DOUBLE_PRECISION_CONSTANT
  | COMPLEX_CONSTANT
  | CHARACTER_CONSTANT
  | HOLLERITH_CONSTANT
  | BOZ_CONSTANT
  | ".TRUE."
  | ".FALSE."
  ;

designator: NAME | array_or_function_reference | substring | array_section | structure_component;

/* Only declarations, which may be in another file, tell the two apart. */
array_or_function_reference: NAME '(' ')' | NAME '(' argument_list ')';

substring: NAME '(' range ')' | array_or_function_reference '(' range ')';
range: ':' | expression ':' | ':' expression | expression ':' expression;

argument_list: argument | argument_list ',' argument;

argument
  : expression
  | alternate_return_specifier
  | NAME '=' expression
  | '%' NAME '(' expression ')'
  ;

alternate_return_specifier: '*' label_reference | '&' label_reference;

/* ---- Modules and interfaces ---- */

use_statement
  : USE module_reference
  | USE module_reference ',' rename_list
  | USE module_reference ',' NAME ':'
  | USE module_reference ',' NAME ':' name_list
  ;

module_reference: NAME | "::" NAME | ',' NAME "::" NAME;
rename_list: rename | rename_list ',' rename;
rename: NAME "=>" NAME;
import_statement: IMPORT | IMPORT name_list | IMPORT "::" name_list;

access_statement: access | access name_list | access "::" name_list;
access: PUBLIC | PRIVATE;

/* OPERATOR(+) and ASSIGNMENT(=) */
generic_specification: NAME '(' overloaded_operator ')';

overloaded_operator
  : '=' | '+' | '-' | '*' | '/' | "**" | "//" | ".NOT." | ".AND." | ".OR."
  | relational_operator | equivalence_operator
  ;

interface_block: interface_statement interface_body_list end_interface_statement;

interface_statement
  : label INTERFACE END_OF_STATEMENT
  | label INTERFACE NAME END_OF_STATEMENT
  | label INTERFACE generic_specification END_OF_STATEMENT
  | label ABSTRACT INTERFACE END_OF_STATEMENT
  ;

interface_body_list
  : interface_body
  | module_procedure_statement
  | interface_body_list interface_body
  | interface_body_list module_procedure_statement
  ;

interface_body: function_statement body | subroutine_statement body;

module_procedure_statement
  : label MODULE PROCEDURE name_list END_OF_STATEMENT
  | label MODULE PROCEDURE "::" name_list END_OF_STATEMENT
  | label PROCEDURE name_list END_OF_STATEMENT
  | label PROCEDURE "::" name_list END_OF_STATEMENT
  ;

end_interface_statement
  : label END_INTERFACE END_OF_STATEMENT
  | label END_INTERFACE NAME END_OF_STATEMENT
  | label END_INTERFACE generic_specification END_OF_STATEMENT
  ;

procedure_statement
  : PROCEDURE '(' NAME ')' name_list
  | PROCEDURE '(' NAME ')' "::" name_list
  | PROCEDURE '(' NAME ')' ',' entity_list "::" entity_list
  ;

/* ---- Derived types and attributes ---- */

derived_type_definition
  : derived_type_statement                             end_type_statement
  | derived_type_statement                binding_part end_type_statement
  | derived_type_statement component_part              end_type_statement
  | derived_type_statement component_part binding_part end_type_statement
  ;

derived_type_statement
  : label TYPE NAME END_OF_STATEMENT
  | label TYPE "::" NAME END_OF_STATEMENT
  | label TYPE ',' entity_list "::" NAME END_OF_STATEMENT
  ;

component_part: component_definition | component_part component_definition;

component_definition
  : label type_statement END_OF_STATEMENT
  | label procedure_statement END_OF_STATEMENT
  | label include_statement END_OF_STATEMENT
  | label SEQUENCE END_OF_STATEMENT
  | label PRIVATE END_OF_STATEMENT
  ;

binding_part: contains_statement | binding_part binding_statement;

binding_statement
  : label procedure_statement END_OF_STATEMENT
  | label PROCEDURE entity_list END_OF_STATEMENT
  | label PROCEDURE "::" entity_list END_OF_STATEMENT
  | label PROCEDURE ',' entity_list "::" entity_list END_OF_STATEMENT
  | label GENERIC "::" generic_binding END_OF_STATEMENT
  | label GENERIC ',' NAME "::" generic_binding END_OF_STATEMENT
  | label FINAL name_list END_OF_STATEMENT
  | label FINAL "::" name_list END_OF_STATEMENT
  | label PRIVATE END_OF_STATEMENT
  ;

generic_binding: NAME "=>" name_list | generic_specification "=>" name_list;
end_type_statement: label END_TYPE END_OF_STATEMENT | label END_TYPE NAME END_OF_STATEMENT;

attribute_statement: attribute declarator_list | attribute "::" declarator_list;

attribute
  : POINTER | ALLOCATABLE | TARGET | OPTIONAL | VALUE | VOLATILE | PROTECTED
  | INTENT '(' NAME ')'
  ;

declarator_list: declarator | declarator_list ',' declarator;

cray_pointer_statement: POINTER cray_pointer_list;
cray_pointer_list: cray_pointer | cray_pointer_list ',' cray_pointer;
cray_pointer: '(' NAME ',' declarator ')';

structure_component: designator '%' component;
component: NAME | array_or_function_reference | substring | array_section;

/* ---- Pointers and whole arrays ---- */

allocate_statement
  : ALLOCATE '(' specifier_list ')'
  | ALLOCATE '(' type_specification "::" specifier_list ')'
  ;

deallocate_statement: DEALLOCATE '(' specifier_list ')';
nullify_statement: NULLIFY '(' specifier_list ')';
pointer_assignment_statement: designator "=>" designator;
where_statement: WHERE '(' expression ')' assignment_statement;

forall_statement
  : FORALL forall_header assignment_statement
  | FORALL forall_header pointer_assignment_statement
  ;

array_constructor
  : "(/" io_list "/)"
  | "(/" type_specification "::" "/)"
  | "(/" type_specification "::" io_list "/)"
  | '[' io_list ']'
  | '[' type_specification "::" ']'
  | '[' type_specification "::" io_list ']'
  ;

type_specification: type | NAME;

/* A(1:N) alone reads as a substring. */
array_section
  : NAME '(' section_subscript_list ')'
  | NAME '(' section_subscript_list ')' '(' range ')'
  | NAME '(' range ')' '(' range ')'
  ;

section_subscript_list
  : strided_range
  | range ',' argument
  | range ',' range
  | range ',' strided_range
  | argument_list ',' range
  | argument_list ',' strided_range
  | section_subscript_list ',' argument
  | section_subscript_list ',' range
  | section_subscript_list ',' strided_range
  ;

strided_range
  :            "::"               expression
  |            ':' expression ':' expression
  | expression "::"               expression
  | expression ':' expression ':' expression
  ;
