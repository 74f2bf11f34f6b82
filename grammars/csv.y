/* Delimited text: RFC 4180, with any separator, quote and escape character.

   The scanner passes over blank lines, and ends a last line that has no line
   break with an empty LINE_BREAK, so every record has one. */

%token TEXT QUOTED_TEXT SEPARATOR LINE_BREAK

%%

file: %empty | file record ;

record: fields LINE_BREAK ;

fields: field | fields SEPARATOR field ;

field: %empty | TEXT | QUOTED_TEXT ;
