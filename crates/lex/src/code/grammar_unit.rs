//! The C file that Bison would make of a grammar, with the parsing left to yaxx. Each action is a
//! function, and `yyparse` only says that the setting up is done.

use yaxx_c::token::{Kind, Token};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::Span;
use yaxx_yacc::grammar::{Grammar, RuleId};

use super::units::{UnitWriter, function_name, spelled};
use crate::{ScannerOptions, ScannerSource};

/// What the macros that end a parse return; see `endings`.
pub(super) const ACCEPT: &str = "__YY_ACCEPT";
pub(super) const REFUSE: &str = "__YY_REFUSE";

const ACTION_MACROS: &str = "#define YYACCEPT return __YY_ACCEPT
#define YYABORT return __YY_REFUSE
#define YYERROR return __YY_REFUSE
#define YYRECOVERING() 0
#define yyerrok (void) 0
#define yyclearin (void) 0";

const LOCATION: &str = "#if !defined YYLTYPE && !defined YYLTYPE_IS_DECLARED
typedef struct YYLTYPE { int first_line, first_column, last_line, last_column; } YYLTYPE;
YYLTYPE yylloc = {1, 1, 1, 1};
#else
YYLTYPE yylloc;
#endif";

pub(super) struct GrammarUnit {
    pub tokens: Vec<Token>,
    /// What the parser means by `yylex`, `yyerror` and `yyparse`.
    pub lex_function: String,
    pub error_function: String,
    pub parse_function: String,
    /// How skipped comments start, by the skeleton's setting `YYYAXX_COMMENTS`.
    pub comment_openers: Vec<String>,
}

pub(super) fn action_name(rule: RuleId) -> String {
    format!("__yy_action_{}", rule.index())
}

pub(super) fn actions(grammar: &Grammar) -> impl Iterator<Item = (RuleId, Span)> {
    let rules = grammar.rule_ids().filter(|_| grammar.code.is_c);
    rules.filter_map(|rule| Some((rule, grammar.rule(rule).action?)))
}

pub(super) fn write(
    mut unit: UnitWriter,
    source: &ScannerSource,
    options: &ScannerOptions,
) -> Result<GrammarUnit, Diagnostic> {
    let (file, code) = (source.grammar_file, &source.grammar.code);
    unit.write("#define YYBISON 30802");
    for name in ["lex", "parse", "error", "lval", "lloc"] {
        code.prefix
            .iter()
            .for_each(|prefix| unit.write(&format!("#define yy{name} {prefix}{name}")));
    }
    if code.is_c {
        code.prologue
            .iter()
            .for_each(|span| unit.copy(file, span.range()));
        unit.flush()?;
        write_types(&mut unit, source);
    }
    let error_function = callee(&unit.expand("yyerror()")?);
    let parse_function = callee(&unit.expand("yyparse()")?);
    let lex_function = write_entries(&mut unit, source, options)?;
    write_yyparse(&mut unit, source, &parse_function)?;
    let openers = unit.expand("YYYAXX_COMMENTS")?.into_iter();
    let comment_openers = openers.filter_map(|it| match it.kind {
        Kind::Text(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    });

    unit.write(ACTION_MACROS);
    for (rule, action) in actions(source.grammar) {
        unit.write(&format!("int {}(void) {{", action_name(rule)));
        unit.copy(file, action.range());
        unit.write("}");
    }
    code.epilogue
        .iter()
        .filter(|_| code.is_c)
        .for_each(|span| unit.copy(file, span.range()));
    unit.flush()?;
    Ok(GrammarUnit {
        tokens: unit.tokens,
        lex_function,
        error_function,
        parse_function,
        comment_openers: comment_openers.collect(),
    })
}

/// Where the grammar names no type for its values, a header that was not read may, so none is assumed.
fn write_types(unit: &mut UnitWriter, source: &ScannerSource) {
    let code = &source.grammar.code;
    unit.write("#ifndef YYSTYPE");
    if let Some(value_type) = &code.value_type {
        unit.write(&format!("typedef {value_type} YYSTYPE;"));
    } else if !code.union_members.is_empty() {
        unit.write("typedef union YYSTYPE {");
        code.union_members
            .iter()
            .for_each(|span| unit.copy(source.grammar_file, span.range()));
        unit.write("} YYSTYPE;");
    }
    unit.write("#endif");
    if !code.is_cpp {
        unit.write("YYSTYPE yylval;");
        unit.write(LOCATION);
    }
}

/// The functions by which yaxx comes in. Gives the name of the parser's `yylex`.
fn write_entries(
    unit: &mut UnitWriter,
    source: &ScannerSource,
    options: &ScannerOptions,
) -> Result<String, Diagnostic> {
    let code = &source.grammar.code;
    let mut arguments = Vec::new();
    if code.is_pure && !code.is_cpp {
        arguments.extend(
            ["&yylval".to_owned()]
                .into_iter()
                .chain(code.has_locations.then(|| "&yylloc".to_owned())),
        );
    }
    for &span in code.lex_parameters.iter().filter(|_| !code.is_cpp) {
        let declaration = unit.expand(&text(source, span))?;
        arguments.extend(
            parameter_name(&declaration).map(|index| declaration[index].spelling().into_owned()),
        );
    }
    let call = unit.expand(&format!("yylex({})", arguments.join(", ")))?;
    let mut entries = format!(
        "int __yy_next(void) {{ return {}; }}
        void __yy_main(void) {{ main(1, __yy_arguments); }}
        void __yy_main_with_file(void) {{ __yy_arguments[1] = \"input\"; main(2, __yy_arguments); }}",
        spelled(&call)
    );
    if let Some(pointer) = options.input {
        entries += &format!("void __yy_point(void) {{ {pointer} = __yy_whole_input(); }}");
    }
    let entries = unit.library.tokenize(&entries);
    unit.put(&entries)?;
    Ok(callee(&call))
}

fn callee(call: &[Token]) -> String {
    function_name(call).map_or_else(String::new, |it| it.1.to_string())
}

/// Its parameters become globals, since the actions use them.
fn write_yyparse(
    unit: &mut UnitWriter,
    source: &ScannerSource,
    name: &str,
) -> Result<(), Diagnostic> {
    let code = &source.grammar.code;
    let (mut globals, mut parameters, mut copies) = (String::new(), Vec::new(), String::new());
    for &span in code.parse_parameters.iter().filter(|_| code.is_c) {
        let mut declaration = unit.expand(&text(source, span))?;
        let Some(index) = parameter_name(&declaration) else {
            continue;
        };
        globals += &format!("extern {};", spelled(&declaration));
        let name = declaration[index].spelling().into_owned();
        declaration[index].kind = Kind::Name(format!("__given_{name}").into());
        parameters.push(spelled(&declaration));
        if !code.is_cpp && !declaration.iter().any(|it| it.is("&")) {
            copies += &format!("{name} = __given_{name};");
        }
    }
    let names = code
        .parse_parameters
        .iter()
        .map(|&span| parameter_of(source, span));
    let own = Vec::from_iter(names.filter(|_| code.is_c)).join(", ");
    let head = format!(
        "{globals} void __yy_yyparse(void) {{ {name}({own}); }} int {name}({}) {{ {copies}",
        parameters.join(", ")
    );
    let head = unit.library.tokenize(&head);
    unit.put(&head)?;
    unit.write("#define $$ yylval\n#define @$ yylloc");
    code.initial_action
        .iter()
        .filter(|_| code.is_c)
        .for_each(|span| unit.copy(source.grammar_file, span.range()));
    unit.write("; __yy_parse(); }\n#undef $$\n#undef @$");
    Ok(())
}

fn text(source: &ScannerSource, span: Span) -> String {
    String::from_utf8_lossy(&source.grammar_file.bytes[span.range()]).into_owned()
}

fn parameter_of(source: &ScannerSource, span: Span) -> String {
    let declaration =
        yaxx_c::token::tokenize(&source.grammar_file.bytes[span.range()], span.file, 0);
    parameter_name(&declaration).map_or("0".into(), |index| {
        declaration[index].spelling().into_owned()
    })
}

/// As Bison finds it: the last name.
fn parameter_name(declaration: &[Token]) -> Option<usize> {
    declaration.iter().rposition(|it| it.name().is_some())
}
