%x REST
%%
<REST>[^;]*;  { BEGIN INITIAL; return RAW; }
let           return LET;
typedef       return TYPEDEF;
[a-zA-Z]+     return ID;
[0-9]+        return NUM;
#.*           ;
[ \n]+        ;
.             return yytext[0];
