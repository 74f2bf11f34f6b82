%x REST
%%
<REST>[^;]*;  { BEGIN INITIAL; return RAW; }
[a-z]+        return ID;
[0-9]+        return has_numbers ? NUM : ID;
"~"           return IGNORED;
[#%][^\r\n]*  ;
[ \t\r\n]+    ;
.             return yytext[0];
