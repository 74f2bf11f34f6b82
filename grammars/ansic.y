/* C, from K&R to C23, with the GNU extensions. Rules bear the names of the
   standard's Annex A wherever it has one. A part that is absent leaves no
   element; only translation_unit can be empty.

   The source need not be preprocessed. The scanner skips directives and returns
   every name as an IDENTIFIER. The hints in ansic.yaxx make it a TYPEDEF_NAME
   or, where nothing else parses, one of the _MACRO tokens. */

%define api.token.prefix {T_}

%token IDENTIFIER TYPEDEF_NAME
%token INTEGER_CONSTANT FLOATING_CONSTANT CHARACTER_CONSTANT STRING_LITERAL
%token PP_NUMBER            /* such as 3way, which only a macro can use */

/* The name of a macro, by what it stands for. */
%token ATTRIBUTE_MACRO      /* EXPORT int f(int x UNUSED);       */
%token TYPE_MACRO           /* LIST_OF(node) *nodes;             */
%token NAME_MACRO           /* int PREFIXED(open)(void);         */
%token PROTOTYPE_MACRO      /* int f PARAMS((int, int));         */
%token DECLARATION_MACRO    /* DEFINE_LOCK(table)                */
%token STATEMENT_MACRO      /* BEGIN_CRITICAL                    */
%token LOOP_MACRO           /* FOR_EACH(p, list) { ... }         */
%token IF_MACRO             /* ON_ERROR(e) { ... } else { ... }  */
%token BLOCK_END_MACRO      /* if (a) { ... END_IF               */
%token EXPRESSION_MACRO     /* APPLY(-, a, b)                    */
%token QUOTING_MACRO        /* NAME_OF(->>)                      */
%token CAST_MACRO           /* AS_BYTES text                     */
%token SUFFIX_MACRO         /* 64 KB                             */
%token ARGUMENT_MACRO       /* run(task EXTRA_ARGS)              */
%token STRING_MACRO         /* "%" PRIu64 "\n"                   */
%token LIST_MACRO           /* { OBJECT_HEAD "name", 0 }         */

/* Other readings of punctuation, in a macro's arguments. */
%token TOKENS_PARENTHESIS TOKENS_COMMA  /* before an argument that is not C */
%token INITIALIZER_BRACE                /* opens an argument such as {1, 2}, which is no block */

%token ASM_FUNCTION_NAME    /* of a function that a #pragma says is written in assembler */
%token CXX_KEYWORD          /* in no rule: "namespace n { }" must not pass as a function */

/* Keywords. Other spellings, such as _Bool and __inline__, give the same tokens. */
%token ALIGNAS ALIGNOF ATOMIC AUTO BITINT BOOL BREAK CASE CHAR COMPLEX CONST CONSTEXPR
%token CONTINUE DEFAULT DO DOUBLE ELSE ENUM EXTERN FALSE FLOAT FOR GENERIC GOTO IF IMAGINARY
%token INLINE INT LONG NORETURN NULLPTR REGISTER RESTRICT RETURN SHORT SIGNED SIZEOF STATIC
%token STATIC_ASSERT STRUCT SWITCH THREAD_LOCAL TRUE TYPEDEF TYPEOF TYPEOF_UNQUAL UNION
%token UNSIGNED VOID VOLATILE WHILE
%token EXTENDED_FLOAT       /* _Float128, _Decimal64 and their kin */
%token ASM ATTRIBUTE AUTO_TYPE DECLSPEC EXTENSION IMAG INT128 LABEL REAL

%token ARROW "->" INCREMENT "++" DECREMENT "--" SHIFT_LEFT "<<" SHIFT_RIGHT ">>"
%token LESS_OR_EQUAL "<=" GREATER_OR_EQUAL ">=" EQUAL "==" NOT_EQUAL "!="
%token LOGICAL_AND "&&" LOGICAL_OR "||" ELLIPSIS "..." ATTRIBUTE_BRACKETS "[["
%token MULTIPLY_ASSIGN "*=" DIVIDE_ASSIGN "/=" REMAINDER_ASSIGN "%=" ADD_ASSIGN "+="
%token SUBTRACT_ASSIGN "-=" SHIFT_LEFT_ASSIGN "<<=" SHIFT_RIGHT_ASSIGN ">>="
%token AND_ASSIGN "&=" XOR_ASSIGN "^=" OR_ASSIGN "|="
%token ENUM_COLON           /* in "enum e : long", as against the bit-field "enum e : 2" */
%token PASTE "##"           /* like '#', only in the body of a macro */

/* A rule marked %prec SHORTER gives way to a longer one: an else belongs to the
   nearest if, a parenthesis or semicolon to the macro or _Atomic before it, and a
   comma to the statement that is a macro's argument. */
%precedence SHORTER
%precedence ELSE '(' ';' ','

%start translation_unit

%%

/* External definitions */

translation_unit
    : %empty
    | translation_unit external_declaration
    ;

external_declaration
    : function_definition
    | declaration
    | macro_declaration
    | linkage_specification
    | asm_statement
    | attribute_specifier ';'
    | ';'
    ;

function_definition
    : declaration_specifiers declarator compound_statement
    | declaration_specifiers declarator attributes compound_statement
    | declaration_specifiers old_style_declarator compound_statement
    | declaration_specifiers old_style_declarator declaration_list compound_statement
    | untyped_specifiers declarator compound_statement
    | untyped_specifiers old_style_declarator compound_statement
    | untyped_specifiers old_style_declarator declaration_list compound_statement
    | function_declarator compound_statement
    | pointer function_declarator compound_statement
    | old_style_declarator compound_statement
    | old_style_declarator declaration_list compound_statement
    | declaration_macro compound_statement
    | untyped_specifiers declaration_macro compound_statement
    | ASM type_specifier declarator asm_block
    | ASM CONST type_specifier declarator asm_block
    | declaration_specifiers ASM_FUNCTION_NAME parameters asm_block
    ;

/* Only a definition may list bare names, so those in "int f(a, b);" are types. */
old_style_declarator
    : direct_declarator '(' identifier_list ')'
    | pointer direct_declarator '(' identifier_list ')'
    | '(' old_style_declarator ')' parameters
    | pointer '(' old_style_declarator ')' parameters
    ;

identifier_list
    : IDENTIFIER
    | identifier_list ',' IDENTIFIER
    ;

declaration_list
    : declaration
    | declaration_list declaration
    ;

/* C++, but most C headers have it under #ifdef __cplusplus. */
linkage_specification
    : EXTERN STRING_LITERAL '{' translation_unit '}'
    | EXTERN STRING_LITERAL declaration
    ;

/* Declarations */

declaration
    : declaration_specifiers ';'
    | declaration_specifiers init_declarator_list ';'
    | untyped_specifiers init_declarator_list ';'
    | static_assert_declaration
    ;

/* There is exactly one type_specifier, so the T in "long T;" is being declared
   even if it names a type. */
declaration_specifiers
    : type_specifier
    | type_specifier trailing_specifiers
    | storage_class_specifier declaration_specifiers
    | type_qualifier declaration_specifiers
    | function_specifier declaration_specifiers
    | alignment_specifier declaration_specifiers
    | attribute_specifier declaration_specifiers
    | attribute_macro declaration_specifiers
    | EXTENSION declaration_specifiers
    ;

trailing_specifiers
    : trailing_specifier
    | trailing_specifiers trailing_specifier
    | trailing_specifiers basic_type
    | trailing_specifiers type_modifier
    ;

trailing_specifier
    : storage_class_specifier
    | type_qualifier
    | function_specifier
    | alignment_specifier
    | attribute_specifier
    | attribute_macro
    ;

/* The type is int before C99, and inferred after C23's auto. */
untyped_specifiers
    : storage_class_specifier
    | type_qualifier
    | function_specifier
    | storage_class_specifier untyped_specifiers
    | type_qualifier untyped_specifiers
    | function_specifier untyped_specifiers
    | attribute_specifier untyped_specifiers
    ;

init_declarator_list
    : init_declarator
    | init_declarator_list ',' init_declarator
    | init_declarator_list ',' attributes init_declarator
    ;

init_declarator
    : declarator
    | declarator attributes
    | declarator '=' initializer
    | declarator attributes '=' initializer
    ;

storage_class_specifier
    : AUTO | CONSTEXPR | EXTERN | REGISTER | STATIC | THREAD_LOCAL | TYPEDEF
    ;

type_qualifier
    : CONST | RESTRICT | VOLATILE | ATOMIC %prec SHORTER
    ;

function_specifier
    : INLINE | NORETURN
    ;

alignment_specifier
    : ALIGNAS '(' type_name ')'
    | ALIGNAS '(' constant_expression ')'
    ;

static_assert_declaration
    : STATIC_ASSERT '(' constant_expression ')' ';'
    | STATIC_ASSERT '(' constant_expression ',' assignment_expression ')' ';'
    | EXTENSION static_assert_declaration
    ;

/* Types */

type_specifier
    : VOID
    | BOOL
    | AUTO_TYPE
    | basic_type
    | basic_type type_modifier_list
    | type_modifier_list
    | type_modifier_list basic_type
    | type_modifier_list basic_type type_modifier_list
    | struct_or_union_specifier
    | enum_specifier
    | atomic_type_specifier
    | typeof_specifier
    | typedef_name
    | type_macro
    ;

basic_type
    : CHAR | INT | FLOAT | DOUBLE | INT128 | EXTENDED_FLOAT
    | BITINT '(' constant_expression ')'
    ;

type_modifier_list
    : type_modifier
    | type_modifier_list type_modifier
    ;

type_modifier
    : SHORT | LONG | SIGNED | UNSIGNED | COMPLEX | IMAGINARY
    ;

typedef_name
    : TYPEDEF_NAME
    | TYPEDEF_NAME "##" pasted_piece
    ;

atomic_type_specifier
    : ATOMIC '(' type_name ')'
    ;

typeof_specifier
    : TYPEOF '(' expression ')'
    | TYPEOF '(' type_name ')'
    | TYPEOF_UNQUAL '(' expression ')'
    | TYPEOF_UNQUAL '(' type_name ')'
    ;

struct_or_union_specifier
    : struct_or_union tag
    | struct_or_union tag members
    | struct_or_union members
    | struct_or_union attributes tag
    | struct_or_union attributes tag members
    | struct_or_union attributes members
    ;

struct_or_union
    : STRUCT | UNION
    ;

tag
    : IDENTIFIER
    | name_macro | pasted_name
    ;

members
    : '{' '}'
    | '{' member_declaration_list '}'
    ;

member_declaration_list
    : member_declaration
    | member_declaration_list member_declaration
    ;

member_declaration
    : specifier_qualifier_list ';'
    | specifier_qualifier_list member_declarator_list ';'
    | static_assert_declaration
    | declaration_macro
    | member_function
    | ';'
    ;

/* Without this, many a C++ class would pass for a structure. */
member_function
    : specifier_qualifier_list IDENTIFIER parameters
        { yyerror("a member function is C++, which this grammar does not read"); YYERROR; }
    | specifier_qualifier_list pointer IDENTIFIER parameters
        { yyerror("a member function is C++, which this grammar does not read"); YYERROR; }
    ;

specifier_qualifier_list
    : type_specifier
    | type_specifier trailing_specifiers
    | type_qualifier specifier_qualifier_list
    | alignment_specifier specifier_qualifier_list
    | attribute_specifier specifier_qualifier_list
    | attribute_macro specifier_qualifier_list
    | EXTENSION specifier_qualifier_list
    ;

member_declarator_list
    : member_declarator
    | member_declarator_list ',' member_declarator
    ;

member_declarator
    : declarator
    | declarator attributes
    | declarator ':' constant_expression
    | declarator ':' constant_expression attributes
    | ':' constant_expression
    ;

enum_specifier
    : ENUM tag
    | ENUM tag enumerators
    | ENUM tag enum_type_specifier
    | ENUM tag enum_type_specifier enumerators
    | ENUM enumerators
    | ENUM enum_type_specifier enumerators
    | ENUM attributes tag
    | ENUM attributes tag enumerators
    | ENUM attributes tag enum_type_specifier enumerators
    | ENUM attributes enumerators
    | ENUM attributes enum_type_specifier enumerators
    ;

enum_type_specifier
    : ENUM_COLON basic_type
    | ENUM_COLON type_modifier_list
    | ENUM_COLON type_modifier_list basic_type
    | ENUM_COLON BOOL
    | ENUM_COLON typedef_name
    ;

/* The list is empty where an #include supplies it. */
enumerators
    : '{' '}'
    | '{' enumerator_list '}'
    | '{' enumerator_list ',' '}'
    ;

enumerator_list
    : enumerator
    | enumerator_list ',' enumerator
    ;

enumerator
    : enumeration_constant
    | enumeration_constant attributes
    | enumeration_constant '=' constant_expression
    | enumeration_constant attributes '=' constant_expression
    | list_macro
    | list_macro '=' constant_expression
    | list_macro enumerator
    ;

enumeration_constant
    : IDENTIFIER
    ;

type_name
    : specifier_qualifier_list
    | specifier_qualifier_list abstract_declarator
    ;

/* Declarators */

declarator
    : direct_declarator
    | function_declarator
    | pointer direct_declarator
    | pointer function_declarator
    ;

direct_declarator
    : IDENTIFIER %prec SHORTER
    | name_macro
    | '(' declarator ')'
    | '(' attributes declarator ')'
    | pasted_name
    | direct_declarator array_size
    ;

/* Not a direct_declarator, as no function returns a function or an array. */
function_declarator
    : direct_declarator parameters
    | direct_declarator PROTOTYPE_MACRO '(' parameters ')'
    ;

pointer
    : '*'
    | '*' type_qualifier_list
    | '*' pointer
    | '*' type_qualifier_list pointer
    ;

type_qualifier_list
    : type_qualifier
    | attribute_specifier
    | attribute_macro
    | type_qualifier_list type_qualifier
    | type_qualifier_list attribute_specifier
    | type_qualifier_list attribute_macro
    ;

array_size
    : '[' ']'
    | '[' '*' ']'
    | '[' assignment_expression ']'
    | '[' type_qualifier_list ']'
    | '[' type_qualifier_list '*' ']'
    | '[' type_qualifier_list assignment_expression ']'
    | '[' type_qualifier_list STATIC assignment_expression ']'
    | '[' STATIC assignment_expression ']'
    | '[' STATIC type_qualifier_list assignment_expression ']'
    ;

parameters
    : '(' ')'
    | '(' "..." ')'
    | '(' parameter_list ')'
    | '(' parameter_list ',' "..." ')'
    | '(' parameter_list argument_macro ')'
    ;

parameter_list
    : parameter_declaration
    | parameter_list ',' parameter_declaration
    ;

parameter_declaration
    : declaration_specifiers
    | declaration_specifiers declarator
    | declaration_specifiers declarator attributes
    | declaration_specifiers abstract_declarator
    ;

abstract_declarator
    : pointer
    | direct_abstract_declarator
    | pointer direct_abstract_declarator
    ;

direct_abstract_declarator
    : '(' abstract_declarator ')'
    | '(' attributes abstract_declarator ')'
    | array_size
    | parameters
    | direct_abstract_declarator array_size
    | direct_abstract_declarator parameters
    ;

/* Initializers */

initializer
    : assignment_expression
    | braced_initializer
    ;

braced_initializer
    : '{' '}'
    | '{' initializer_list '}'
    | '{' initializer_list ',' '}'
    ;

initializer_list
    : initializer_item
    | initializer_list ',' initializer_item
    ;

initializer_item
    : initializer
    | designation initializer
    | list_macro initializer_item
    ;

designation
    : designator_list '='
    | IDENTIFIER ':'
    ;

designator_list
    : designator
    | designator_list designator
    ;

designator
    : '[' constant_expression ']'
    | '[' constant_expression "..." constant_expression ']'
    | '.' IDENTIFIER
    ;

/* Attributes */

attributes
    : attribute_specifier
    | attribute_macro
    | asm_label
    | attribute_specifier attributes
    | attribute_macro attributes
    | asm_label attributes
    ;

attribute_specifier
    : "[[" ']' ']'
    | "[[" attribute_list ']' ']'
    | ATTRIBUTE '(' '(' ')' ')'
    | ATTRIBUTE '(' '(' balanced_token_sequence ')' ')'
    | DECLSPEC '(' balanced_token_sequence ')'
    ;

attribute_list
    : attribute
    | attribute_list ','
    | attribute_list ',' attribute
    ;

attribute
    : attribute_token
    | attribute_token '(' ')'
    | attribute_token '(' balanced_token_sequence ')'
    ;

attribute_token
    : IDENTIFIER | NORETURN
    | IDENTIFIER ':' ':' IDENTIFIER
    | IDENTIFIER ':' ':' CONST
    ;

asm_label
    : ASM '(' assignment_expression ')'
    ;

/* Statements */

statement
    : labeled_statement
    | compound_statement
    | expression_statement
    | selection_statement
    | iteration_statement
    | jump_statement
    | asm_statement
    | macro_statement
    | attribute_specifier statement
    ;

labeled_statement
    : label statement
    | label declaration
    ;

label
    : IDENTIFIER ':'
    | name_macro ':'
    | CASE constant_expression ':'
    | CASE constant_expression "..." constant_expression ':'
    | DEFAULT ':'
    ;

compound_statement
    : '{' '}'
    | '{' block_item_list '}'
    | '{' final_labels '}'
    | '{' block_item_list final_labels '}'
    | '{' block_item_list block_end_macro
    ;

final_labels
    : label
    | label final_labels
    ;

block_item_list
    : block_item
    | block_item_list block_item
    ;

block_item
    : declaration
    | statement
    | label_declaration
    | nested_function_definition
    | untyped_specifiers declaration_macro ';'
    ;

label_declaration
    : LABEL identifier_list ';'
    ;

nested_function_definition
    : declaration_specifiers function_declarator compound_statement
    | declaration_specifiers pointer function_declarator compound_statement
    ;

expression_statement
    : ';'
    | expression ';'
    ;

selection_statement
    : IF '(' expression ')' statement %prec SHORTER
    | IF '(' expression ')' statement ELSE statement
    | SWITCH '(' expression ')' statement
    | IF expression_macro statement %prec SHORTER
    | IF expression_macro statement ELSE statement
    | SWITCH expression_macro statement
    | if_macro statement %prec SHORTER
    | if_macro statement ELSE statement
    ;

iteration_statement
    : WHILE '(' expression ')' statement
    | WHILE expression_macro statement
    | DO statement WHILE '(' expression ')' ';'
    | FOR '(' expression_statement expression_statement ')' statement
    | FOR '(' expression_statement expression_statement expression ')' statement
    | FOR '(' declaration expression_statement ')' statement
    | FOR '(' declaration expression_statement expression ')' statement
    | loop_macro statement
    ;

jump_statement
    : GOTO IDENTIFIER ';'
    | GOTO '*' expression ';'
    | CONTINUE ';'
    | BREAK ';'
    | RETURN ';'
    | RETURN expression ';'
    ;

asm_statement
    : ASM '(' asm_arguments ')' ';'
    | ASM asm_qualifier_list '(' asm_arguments ')' ';'
    | ASM asm_block
    | ASM asm_qualifier_list asm_block
    ;

asm_block
    : '{' '}'
    | '{' balanced_token_sequence '}'
    ;

asm_qualifier_list
    : asm_qualifier
    | asm_qualifier_list asm_qualifier
    ;

asm_qualifier
    : VOLATILE | INLINE | GOTO | IDENTIFIER
    ;

/* The template, then outputs, inputs, clobbers and labels. */
asm_arguments
    : assignment_expression
    | asm_arguments ':'
    | asm_arguments ':' asm_operand_list
    ;

asm_operand_list
    : asm_operand
    | asm_operand_list ',' asm_operand
    ;

asm_operand
    : string_literal
    | string_literal '(' expression ')'
    | '[' IDENTIFIER ']' string_literal '(' expression ')'
    | IDENTIFIER
    | expression_macro
    ;

/* Expressions, from the tightest binding to the loosest */

primary_expression
    : IDENTIFIER
    | constant
    | string_literal
    | '(' expression ')'
    | generic_selection
    | pasted_name | pasted_number
    | statement_expression
    | expression_macro
    ;

constant
    : INTEGER_CONSTANT | FLOATING_CONSTANT | CHARACTER_CONSTANT | TRUE | FALSE | NULLPTR
    ;

string_literal
    : STRING_LITERAL
    | string_macro STRING_LITERAL
    | string_macro string_macro
    | stringified_name
    | string_literal stringified_name
    | string_literal STRING_LITERAL
    | string_literal string_macro
    ;

/* These three stand only in the body of a macro. */
stringified_name
    : '#' IDENTIFIER
    ;

pasted_name
    : IDENTIFIER "##" pasted_piece
    | pasted_name "##" pasted_piece
    ;

pasted_number
    : INTEGER_CONSTANT "##" pasted_piece
    | pasted_number "##" pasted_piece
    ;

pasted_piece
    : IDENTIFIER | TYPEDEF_NAME | INTEGER_CONSTANT | PP_NUMBER | STRING_LITERAL
    ;

generic_selection
    : GENERIC '(' assignment_expression ',' generic_assoc_list ')'
    ;

generic_assoc_list
    : generic_association
    | generic_assoc_list ',' generic_association
    ;

generic_association
    : type_name ':' assignment_expression
    | DEFAULT ':' assignment_expression
    ;

statement_expression
    : '(' compound_statement ')'
    ;

postfix_expression
    : primary_expression
    | function_call
    | compound_literal
    | postfix_expression '[' expression ']'
    | postfix_expression '.' pasted_name
    | postfix_expression "->" pasted_name
    | postfix_expression '.' IDENTIFIER
    | postfix_expression "->" IDENTIFIER
    | postfix_expression "++"
    | postfix_expression "--"
    | constant SUFFIX_MACRO
    ;

function_call
    : postfix_expression '(' ')'
    | postfix_expression '(' argument_expression_list ')'
    | postfix_expression '(' argument_macro argument_expression_list ')'
    ;

/* What looks like a function may be a macro: va_arg(list, int), timercmp(a, b, <). */
argument_expression_list
    : assignment_expression
    | type_name
    | argument_expression_list ',' "##" IDENTIFIER
    | special_argument
    | argument_expression_list ',' assignment_expression
    | argument_expression_list ',' type_name
    | argument_expression_list ',' special_argument
    | argument_expression_list argument_macro
    ;

/* Only a macro takes these, and no common slip in a function's call makes one. */
special_argument
    : binary_operator
    | compound_statement
    | argument_initializer
    | argument_definition
    ;

/* Not & * -, since f(&, n) has more likely lost an operand. */
binary_operator
    : '<' | '>' | "<=" | ">=" | "==" | "!=" | '+' | '/' | '%' | '^' | '|' | "<<" | ">>" | "&&" | "||"
    ;

argument_initializer
    : INITIALIZER_BRACE initializer_list '}'
    | INITIALIZER_BRACE initializer_list ',' '}'
    ;

argument_definition
    : specifier_qualifier_list declarator '=' initializer
    ;

compound_literal
    : '(' type_name ')' braced_initializer
    | '(' storage_class_specifier declaration_specifiers ')' braced_initializer
    | '(' storage_class_specifier declaration_specifiers abstract_declarator ')' braced_initializer
    ;

unary_expression
    : postfix_expression
    | "++" unary_expression
    | "--" unary_expression
    | unary_operator cast_expression
    | EXTENSION cast_expression
    | SIZEOF unary_expression
    | SIZEOF '(' type_name ')'
    | ALIGNOF unary_expression
    | ALIGNOF '(' type_name ')'
    | "&&" IDENTIFIER
    ;

unary_operator
    : '&' | '*' | '+' | '-' | '~' | '!' | REAL | IMAG
    ;

cast_expression
    : unary_expression
    | '(' type_name ')' cast_expression
    | CAST_MACRO cast_expression
    ;

multiplicative_expression
    : cast_expression
    | multiplicative_expression '*' cast_expression
    | multiplicative_expression '/' cast_expression
    | multiplicative_expression '%' cast_expression
    ;

additive_expression
    : multiplicative_expression
    | additive_expression '+' multiplicative_expression
    | additive_expression '-' multiplicative_expression
    ;

shift_expression
    : additive_expression
    | shift_expression "<<" additive_expression
    | shift_expression ">>" additive_expression
    ;

relational_expression
    : shift_expression
    | relational_expression '<' shift_expression
    | relational_expression '>' shift_expression
    | relational_expression "<=" shift_expression
    | relational_expression ">=" shift_expression
    ;

equality_expression
    : relational_expression
    | equality_expression "==" relational_expression
    | equality_expression "!=" relational_expression
    ;

and_expression
    : equality_expression
    | and_expression '&' equality_expression
    ;

exclusive_or_expression
    : and_expression
    | exclusive_or_expression '^' and_expression
    ;

inclusive_or_expression
    : exclusive_or_expression
    | inclusive_or_expression '|' exclusive_or_expression
    ;

logical_and_expression
    : inclusive_or_expression
    | logical_and_expression "&&" inclusive_or_expression
    ;

logical_or_expression
    : logical_and_expression
    | logical_or_expression "||" logical_and_expression
    ;

conditional_expression
    : logical_or_expression
    | logical_or_expression '?' expression ':' conditional_expression
    | logical_or_expression '?' ':' conditional_expression
    ;

assignment_expression
    : conditional_expression
    | unary_expression assignment_operator assignment_expression
    ;

assignment_operator
    : '=' | "*=" | "/=" | "%=" | "+=" | "-=" | "<<=" | ">>=" | "&=" | "^=" | "|="
    ;

expression
    : assignment_expression
    | expression ',' assignment_expression
    ;

constant_expression
    : conditional_expression
    ;

/* Macros that do not look like a variable or a function call */

macro_declaration
    : declaration_macro %prec SHORTER
    | declaration_macro ';'
    | declaration_macro '=' initializer ';'
    | untyped_specifiers declaration_macro ';'
    | untyped_specifiers declaration_macro '=' initializer ';'
    ;

declaration_macro
    : DECLARATION_MACRO %prec SHORTER
    | DECLARATION_MACRO macro_arguments
    ;

macro_statement
    : STATEMENT_MACRO %prec SHORTER
    | STATEMENT_MACRO macro_arguments %prec SHORTER
    | STATEMENT_MACRO macro_arguments ';'
    ;

loop_macro
    : LOOP_MACRO %prec SHORTER
    | LOOP_MACRO macro_arguments
    ;

if_macro
    : IF_MACRO %prec SHORTER
    | IF_MACRO macro_arguments
    ;

block_end_macro
    : BLOCK_END_MACRO %prec SHORTER
    | BLOCK_END_MACRO macro_arguments
    ;

argument_macro
    : ARGUMENT_MACRO %prec SHORTER
    | ARGUMENT_MACRO macro_arguments
    ;

attribute_macro
    : ATTRIBUTE_MACRO %prec SHORTER
    | ATTRIBUTE_MACRO macro_arguments
    ;

string_macro
    : STRING_MACRO %prec SHORTER
    | STRING_MACRO macro_arguments
    ;

list_macro
    : LIST_MACRO %prec SHORTER
    | LIST_MACRO macro_arguments
    ;

type_macro
    : TYPE_MACRO macro_arguments
    ;

name_macro
    : NAME_MACRO macro_arguments
    ;

expression_macro
    : EXPRESSION_MACRO macro_arguments
    | QUOTING_MACRO '(' balanced_token_sequence ')'
    ;

/* An argument is parsed if it can be. Otherwise the hints read the parenthesis or
   comma before it another way, which makes it plain tokens. It may be empty. */
macro_arguments
    : macro_argument_list ')'
    ;

macro_argument_list
    : '('
    | '(' macro_argument
    | TOKENS_PARENTHESIS argument_tokens
    | macro_argument_list ','
    | macro_argument_list ',' macro_argument
    | macro_argument_list TOKENS_COMMA argument_tokens
    ;

macro_argument
    : assignment_expression
    | type_name
    | special_argument
    | specifier_qualifier_list declarator
    | infix_operator | assignment_operator | '*' | '~' | '!' | "++" | "--"
    | open_statement
    | first_statement
    | first_statement last_statement
    | first_statement block_item_list
    | first_statement block_item_list last_statement
    ;

/* Not any statement, since a comma in it would end the argument. */
first_statement
    : assignment_expression ';'
    | specifier_qualifier_list declarator ';'
    | argument_definition ';'
    | selection_statement
    | iteration_statement
    | jump_statement
    ;

last_statement
    : expression %prec SHORTER
    | open_statement
    ;

/* The macro supplies its semicolon. */
open_statement
    : RETURN
    | RETURN expression %prec SHORTER
    | GOTO IDENTIFIER
    | BREAK
    | CONTINUE
    | IF '(' expression ')' last_statement
    ;

/* They cannot end with an operator, so CHECK(1 +) is still a slip; but DEBUG_ONLY(rc =) is none. */
argument_tokens
    : balanced_token
    | assignment_operator balanced_token
    | operators balanced_token
    | argument_tokens balanced_token
    | argument_tokens assignment_operator
    | argument_tokens operators balanced_token
    ;

operators
    : binary_operator | infix_operator
    | operators binary_operator
    | operators infix_operator
    ;

infix_operator
    : '&' | '-' | '.' | "->" | '?'
    ;

balanced_token_sequence
    : balanced_token | binary_operator | infix_operator | assignment_operator | ','
    | balanced_token_sequence balanced_token
    | balanced_token_sequence binary_operator
    | balanced_token_sequence infix_operator
    | balanced_token_sequence assignment_operator
    | balanced_token_sequence ','
    ;

balanced_token
    : '(' ')' | '(' balanced_token_sequence ')'
    | '[' ']' | '[' balanced_token_sequence ']' | "[[" balanced_token_sequence ']' ']'
    | '{' '}' | '{' balanced_token_sequence '}'
    | IDENTIFIER | TYPEDEF_NAME | PP_NUMBER
    | INTEGER_CONSTANT | FLOATING_CONSTANT | CHARACTER_CONSTANT | STRING_LITERAL
    | ALIGNAS | ALIGNOF | ATOMIC | AUTO | BITINT | BOOL | BREAK | CASE | CHAR | COMPLEX | CONST
    | CONSTEXPR | CONTINUE | DEFAULT | DO | DOUBLE | ELSE | ENUM | EXTERN | FALSE | FLOAT | FOR
    | GENERIC | GOTO | IF | IMAGINARY | INLINE | INT | LONG | NORETURN | NULLPTR | REGISTER
    | RESTRICT | RETURN | SHORT | SIGNED | SIZEOF | STATIC | STATIC_ASSERT | STRUCT | SWITCH
    | THREAD_LOCAL | TRUE | TYPEDEF | TYPEOF | TYPEOF_UNQUAL | UNION | UNSIGNED | VOID
    | VOLATILE | WHILE | EXTENDED_FLOAT
    | ASM | ATTRIBUTE | AUTO_TYPE | DECLSPEC | EXTENSION | IMAG | INT128 | LABEL | REAL
    | '*' | '~' | '!' | ':' | ';' | "++" | "--" | "..."
    ;
