//! The C file that Flex would make of a scanner, with its automaton left to yaxx:
//!
//! ```text
//! YY_DECL {
//!   the code before the first rule
//!   for (;;) switch (__yy_match()) {
//!     case 0: YY_USER_ACTION case 1: { the first action } YY_BREAK
//!     …
//! ```
//!
//! So all of Flex's hooks work because they are macros, as they do in Flex.

use yaxx_c::syntax::Parser;
use yaxx_c::token::{Kind, Token};
use yaxx_text::diagnostic::Diagnostic;
use yaxx_text::files::FileId;

use super::calls::case;
use super::units::{UnitWriter, function_name, spelled};
use crate::build::NO_TOKEN;
use crate::spec::Spec;
use crate::{ScannerSource, Text};

/// What follows `yy`, or the scanner's prefix, in the names that other files may use.
const PREFIXED: &str = "text leng lineno get_extra set_extra get_text get_leng get_lineno set_lineno \
    get_lval get_lloc lex_init lex_init_extra pop_buffer_state push_buffer_state _switch_to_buffer \
    _scan_string _scan_bytes _scan_buffer restart";

const MACROS: &str = "#define FLEX_SCANNER
#define YY_FLEX_MAJOR_VERSION 2
#define YY_FLEX_MINOR_VERSION 6
#define YY_FLEX_SUBMINOR_VERSION 4
#define YY_NULL 0
#define YY_CURRENT_BUFFER __yy_buffer
#define BEGIN __yy_start =
#define YY_START (+__yy_start)
#define YYSTATE YY_START
#define REJECT { __yy_reject(); goto __yy_next_match; }
typedef void *yyscan_t;
typedef unsigned long yy_size_t;
extern char *yytext;
extern int yyleng, yylineno;";

/// Each holds unless the scanner has its own.
const DEFAULTS: [(&str, &str); 7] = [
    ("YY_BUF_SIZE", " 16384"),
    ("YY_EXTRA_TYPE", " void *"),
    ("YY_USER_ACTION", ""),
    ("YY_USER_INIT", ""),
    ("YY_BREAK", " break;"),
    ("ECHO", " (void) 0"),
    ("yyterminate", "() return YY_NULL"),
];

const USED_BY_FLEX_H: [&str; 7] = [
    "__YY_CLASS",
    "__YY_REENTRANT",
    "__YY_BRIDGE",
    "YY_EXTRA_TYPE",
    "YYSTYPE",
    "YYLTYPE",
    "YY_INPUT(__yy_to, __yy_result, __yy_most)",
];

pub(super) struct FlexUnit {
    pub tokens: Vec<Token>,
    /// The name of the generated function.
    pub function: String,
    pub has_input_hook: bool,
    /// The cases whose code names `yytext`, once its macros are expanded.
    pub text_users: Vec<usize>,
}

pub(super) fn write(
    mut unit: UnitWriter,
    source: &ScannerSource,
    spec: &Spec,
    file: Text,
) -> Result<FlexUnit, Diagnostic> {
    define_macros(&mut unit, spec)?;
    // The header that Bison generates is not there to be included.
    for span in source
        .grammar
        .code
        .shared
        .iter()
        .filter(|_| source.grammar.code.is_c)
    {
        unit.copy(source.grammar_file, span.range());
        unit.flush()?;
    }
    spec.declarations
        .iter()
        .for_each(|code| unit.copy(file, code.clone()));
    unit.flush()?;
    for (name, rest) in DEFAULTS {
        unit.write(&format!("#ifndef {name}\n#define {name}{rest}\n#endif"));
    }
    let head = head(&mut unit, spec)?;
    let has_input_hook = unit.preprocessor.is_defined("YY_INPUT");
    write_flex_functions(&mut unit)?;

    for (number, condition) in spec.conditions.iter().enumerate() {
        unit.write(&format!("#define {} {number}", condition.name));
    }
    let (index, function) = function_name(&head).unwrap_or_default();
    let first = unit.tokens.len();
    write_yylex(&mut unit, spec, file, &head)?;
    unit.flush()?;
    let text_users = text_users(&unit.tokens[first..]);
    // `YY_USER_INIT` runs once, and may use the same parameters.
    let mut first_head = head.clone();
    first_head[index].kind = Kind::Name("__yy_user_init".into());
    unit.put(&first_head)?;
    unit.write("{ YY_USER_INIT; }");
    let qualifiers = head[..index]
        .rchunks_exact(2)
        .take_while(|pair| pair[1].is("::"))
        .count();
    let qualifier = spelled(&head[index - 2 * qualifiers..index]);
    let calls = format!(
        "int __yy_flex(void) {{ return {qualifier} {function}(); }}
        void __yy_begin(void) {{ {qualifier} __yy_user_init(); }}"
    );
    let calls = unit.library.tokenize(&calls);
    unit.put(&calls)?;
    spec.user_code
        .iter()
        .for_each(|code| unit.copy(file, code.clone()));
    unit.flush()?;
    Ok(FlexUnit {
        tokens: unit.tokens,
        function: function.to_string(),
        has_input_hook,
        text_users,
    })
}

pub(super) fn define_macros(unit: &mut UnitWriter, spec: &Spec) -> Result<(), Diagnostic> {
    let options = &spec.options;
    unit.write(MACROS);
    unit.write(&prefix_macros(spec));
    if let Some(prefix) = options.prefix.as_ref().filter(|_| !options.is_cpp) {
        unit.write(&format!("#define yylex {prefix}lex"));
    }
    if let Some(extra_type) = &options.extra_type {
        unit.write(&format!("#define YY_EXTRA_TYPE {extra_type}"));
    }
    let flags = [
        ("CLASS", options.is_cpp),
        ("REENTRANT", options.is_reentrant),
        ("BRIDGE", options.has_bridge),
    ];
    for (flag, _) in flags.into_iter().filter(|flag| flag.1) {
        unit.write(&format!("#define __YY_{flag} 1"));
    }
    unit.flush()?;
    // Scanners define these anew to reach into Flex's own structures, which are not there.
    let extra = options.is_reentrant.then_some("yyextra");
    for name in ["BEGIN", "YY_START", "yytext", "yyleng", "yylineno"]
        .into_iter()
        .chain(extra)
    {
        unit.preprocessor.reserve(name);
    }
    Ok(())
}

/// They make `adatext` mean `yytext`, if the scanner's prefix is `ada`.
pub(super) fn prefix_macros(spec: &Spec) -> String {
    let prefix = spec.options.prefix.as_deref().filter(|&it| it != "yy");
    let names = PREFIXED.split_whitespace();
    names
        .filter_map(|name| Some(format!("#define {}{name} yy{name}\n", prefix?)))
        .collect()
}

/// Adds `flex.h`. Of the scanner's macros it sees only those that it needs, already expanded, since
/// others may have the names of its functions.
fn write_flex_functions(unit: &mut UnitWriter) -> Result<(), Diagnostic> {
    let mut definitions = String::new();
    for used in USED_BY_FLEX_H {
        let (name, _) = used.split_once('(').unwrap_or((used, ""));
        if unit.preprocessor.is_defined(name) {
            definitions += &format!("#define {used} {}\n", spelled(&unit.expand(used)?));
        }
    }
    let own = std::mem::replace(&mut unit.preprocessor, unit.library.preprocessor.clone());
    unit.write(&definitions);
    unit.write(include_str!("flex.h"));
    unit.flush()?;
    unit.preprocessor = own;
    Ok(())
}

/// That of `YY_DECL`, unless it needs macros from a header that was not read.
fn head(unit: &mut UnitWriter, spec: &Spec) -> Result<Vec<Token>, Diagnostic> {
    let own = unit.expand("YY_DECL")?;
    if function_name(&own).is_some() && Parser::default().is_function_head(&own) {
        return Ok(own);
    }
    let class = spec
        .options
        .class
        .as_ref()
        .map(|it| format!("{it}::"))
        .unwrap_or_default();
    let parameters = match spec.options.has_bridge {
        true => "YYSTYPE *yylval_param, YYLTYPE *yylloc_param",
        false => "void",
    };
    let usual = format!("int {class}yylex({parameters})");
    let expanded = unit.expand(&usual)?;
    Ok(
        match function_name(&expanded).is_some() && Parser::default().is_function_head(&expanded) {
            true => expanded,
            false => unit.library.tokenize("int yylex(void)"),
        },
    )
}

fn write_yylex(
    unit: &mut UnitWriter,
    spec: &Spec,
    file: Text,
    head: &[Token],
) -> Result<(), Diagnostic> {
    unit.put(head)?;
    unit.write("{");
    for name in ["yylval", "yylloc"]
        .iter()
        .filter(|_| spec.options.has_bridge)
    {
        unit.write(&format!("#ifndef {name}\n{name} = {name}_param;\n#endif"));
    }
    spec.entry
        .iter()
        .for_each(|code| unit.copy(file, code.clone()));
    unit.write("; for (;;) { __yy_next_match: switch (__yy_match()) {");
    let labels = |action| {
        format!(
            "case {}: YY_USER_ACTION; case {}:",
            case(action, false),
            case(action, true)
        )
    };
    for (action, code) in spec.actions.iter().enumerate() {
        unit.write(&format!("{} {{", labels(action)));
        unit.copy(file, code.clone());
        unit.write("; } YY_BREAK");
    }
    let default = spec.actions.len();
    let action = if spec.options.no_default {
        format!("return {NO_TOKEN}")
    } else {
        "ECHO".to_owned()
    };
    unit.write(&format!(
        "case {}: YY_USER_ACTION; {action}; YY_BREAK",
        case(default, false)
    ));
    unit.write(&format!(
        "continue; case {}: yyterminate(); continue;",
        case(default, true)
    ));
    unit.write("default: return 0; } } }");
    Ok(())
}

fn text_users(yylex: &[Token]) -> Vec<usize> {
    let (mut users, mut case) = (Vec::new(), None);
    for pair in yylex.windows(2) {
        if pair[0].is("case") && pair[0].span().file == FileId::AT_HAND {
            case = pair[1].spelling().parse::<usize>().ok();
        } else if pair[0].is("yytext") {
            users.extend(case.take());
        }
    }
    users
}
