%%
[0-9]+      return NUM;
[ \t\r\n]+  ;
.           return yytext[0];
