/* XML 1.0. Rules bear the names that the recommendation's prose uses.

   White space between the parts of a tag or a declaration, and outside the root
   element, is skipped. In content it is CHARACTER_DATA. That an end tag matches
   its start tag is more than a grammar can say, so xml.l checks it. */

%define api.token.prefix {T_}

%token NAME NAME_TOKEN
%token ATTRIBUTE_VALUE /* with its quotes, like a LITERAL in a declaration */
%token LITERAL
%token CHARACTER_DATA CDATA_SECTION COMMENT PROCESSING_INSTRUCTION
%token CHARACTER_REFERENCE ENTITY_REFERENCE PARAMETER_ENTITY_REFERENCE
%token END_TAG_OPEN "</" EMPTY_TAG_CLOSE "/>"

%token XML_DECLARATION_OPEN "<?xml" XML_DECLARATION_CLOSE "?>" VERSION ENCODING STANDALONE
%token DOCTYPE_OPEN "<!DOCTYPE" ELEMENT_OPEN "<!ELEMENT" ATTLIST_OPEN "<!ATTLIST"
%token ENTITY_OPEN "<!ENTITY" NOTATION_OPEN "<!NOTATION"
%token PCDATA "#PCDATA" REQUIRED "#REQUIRED" IMPLIED "#IMPLIED" FIXED "#FIXED"

/* xml.yaxx makes one of these a NAME wherever it does not parse. */
%token ANY CDATA EMPTY ENTITIES ENTITY ID IDREF IDREFS NDATA NMTOKEN NMTOKENS NOTATION PUBLIC SYSTEM

%%

document: element | element misc | prolog element | prolog element misc ;

prolog
  : xml_declaration
  | xml_declaration misc
  | xml_declaration      document_type_declaration
  | xml_declaration      document_type_declaration misc
  | xml_declaration misc document_type_declaration
  | xml_declaration misc document_type_declaration misc
  |                 misc
  |                      document_type_declaration
  |                      document_type_declaration misc
  |                 misc document_type_declaration
  |                 misc document_type_declaration misc
  ;

misc: COMMENT | PROCESSING_INSTRUCTION | misc COMMENT | misc PROCESSING_INSTRUCTION ;

xml_declaration
  : "<?xml" version_info                                             "?>"
  | "<?xml" version_info                      standalone_declaration "?>"
  | "<?xml" version_info encoding_declaration                        "?>"
  | "<?xml" version_info encoding_declaration standalone_declaration "?>"
  ;

version_info: VERSION '=' LITERAL ;

encoding_declaration: ENCODING '=' LITERAL ;

standalone_declaration: STANDALONE '=' LITERAL ;

/* Elements */

element: empty_element_tag | start_tag end_tag | start_tag content end_tag ;

empty_element_tag: '<' NAME "/>" | '<' NAME attributes "/>" ;

start_tag: '<' NAME '>' | '<' NAME attributes '>' ;

end_tag: "</" NAME '>' ;

attributes: attribute | attributes attribute ;

attribute: NAME '=' ATTRIBUTE_VALUE ;

content
  : element                | content element
  | CHARACTER_DATA         | content CHARACTER_DATA
  | reference              | content reference
  | CDATA_SECTION          | content CDATA_SECTION
  | COMMENT                | content COMMENT
  | PROCESSING_INSTRUCTION | content PROCESSING_INSTRUCTION
  ;

reference: ENTITY_REFERENCE | CHARACTER_REFERENCE ;

/* The document type */

document_type_declaration
  : "<!DOCTYPE" NAME                                     '>'
  | "<!DOCTYPE" NAME             '['                 ']' '>'
  | "<!DOCTYPE" NAME             '[' internal_subset ']' '>'
  | "<!DOCTYPE" NAME external_id                         '>'
  | "<!DOCTYPE" NAME external_id '['                 ']' '>'
  | "<!DOCTYPE" NAME external_id '[' internal_subset ']' '>'
  ;

external_id: SYSTEM system_literal | PUBLIC public_id_literal system_literal ;

system_literal: LITERAL ;

public_id_literal: LITERAL ;

internal_subset
  : markup_declaration         | internal_subset markup_declaration
  | PARAMETER_ENTITY_REFERENCE | internal_subset PARAMETER_ENTITY_REFERENCE
  ;

markup_declaration
  : element_type_declaration
  | attribute_list_declaration
  | entity_declaration
  | notation_declaration
  | PROCESSING_INSTRUCTION
  | COMMENT
  ;

element_type_declaration: "<!ELEMENT" NAME content_specification '>' ;

content_specification: EMPTY | ANY | mixed_content | element_content ;

mixed_content
  : '(' "#PCDATA" ')'
  | '(' "#PCDATA" ')' '*'
  | '(' "#PCDATA" '|' names ')' '*'
  ;

names: NAME | names '|' NAME ;

element_content: choice | choice occurrence | sequence | sequence occurrence ;

content_particle
  : NAME     | NAME     occurrence
  | choice   | choice   occurrence
  | sequence | sequence occurrence
  ;

occurrence: '?' | '*' | '+' ;

choice: '(' choice_list ')' ;

choice_list: content_particle '|' content_particle | choice_list '|' content_particle ;

sequence: '(' sequence_list ')' ;

sequence_list: content_particle | sequence_list ',' content_particle ;

attribute_list_declaration: "<!ATTLIST" NAME '>' | "<!ATTLIST" NAME attribute_definitions '>' ;

attribute_definitions: attribute_definition | attribute_definitions attribute_definition ;

attribute_definition: NAME attribute_type default_declaration ;

attribute_type
  : CDATA | ID | IDREF | IDREFS | ENTITY | ENTITIES | NMTOKEN | NMTOKENS
  | notation_type
  | enumeration
  ;

notation_type: NOTATION '(' names ')' ;

enumeration: '(' name_tokens ')' ;

name_tokens: NAME | NAME_TOKEN | name_tokens '|' NAME | name_tokens '|' NAME_TOKEN ;

default_declaration: "#REQUIRED" | "#IMPLIED" | ATTRIBUTE_VALUE | "#FIXED" ATTRIBUTE_VALUE ;

entity_declaration: general_entity_declaration | parameter_entity_declaration ;

general_entity_declaration
  : "<!ENTITY" NAME entity_value                          '>'
  | "<!ENTITY" NAME external_id                           '>'
  | "<!ENTITY" NAME external_id notation_data_declaration '>'
  ;

parameter_entity_declaration
  : "<!ENTITY" '%' NAME entity_value '>'
  | "<!ENTITY" '%' NAME external_id  '>'
  ;

entity_value: LITERAL ;

notation_data_declaration: NDATA NAME ;

notation_declaration
  : "<!NOTATION" NAME external_id              '>'
  | "<!NOTATION" NAME PUBLIC public_id_literal '>'
  ;
