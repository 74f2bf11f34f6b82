//! What names say: those of Flex and the C library, and the habits of programmers for the rest.

use yaxx_yacc::grammar::{Grammar, SymbolId};

use crate::code::expr::{Library, Method, Scanner};
use crate::code::graph::ERANGE;
use crate::code::lexer::Token;
use crate::named_class;

/// What a function does for whoever reads the program's output.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Error,
    Exit,
    /// `yywarn`, whose message is passed on.
    Warning,
    Print,
    /// An error function told to give only a warning.
    Silent,
}

const ERROR_WORDS: &[&str] = &[
    "err",
    "errx",
    "fatal",
    "fail",
    "die",
    "panic",
    "complain",
    "bad",
    "illegal",
    "invalid",
    "unexpected",
    "unterminated",
    "croak",
];
/// A function that starts with one of these asks or keeps account; it does not report.
const QUIET_VERBS: &[&str] = &[
    "is", "has", "had", "have", "get", "check", "clear", "reset", "no", "num", "count", "maybe",
    "make", "init", "free", "last", "in", "ignore", "push", "pop", "save", "restore",
];
const QUIET_NOUNS: &[&str] = &[
    "count", "code", "info", "position", "location", "pos", "if", "on", "unless",
];
const MILD_WORDS: &[&str] = &["warn", "notice", "deprecat", "debug", "info"];

/// `arguments` are the tokens between the call's parentheses.
pub(super) fn role(name: &str, arguments: &[Token]) -> Option<Role> {
    match name {
        "exit" | "_exit" | "_Exit" | "abort" | "longjmp" | "YY_FATAL_ERROR" | "yy_fatal_error" => {
            return Some(Role::Exit);
        }
        "yywarn" => return Some(Role::Warning),
        "printf" | "fprintf" | "puts" | "fputs" | "perror" => return Some(Role::Print),
        "strerror" | "ferror" | "clearerr" | "dlerror" => return None,
        _ => {}
    }
    let words = words(name);
    let is_quiet = words
        .first()
        .is_some_and(|first| QUIET_VERBS.contains(&first.as_str()))
        || words
            .iter()
            .any(|word| QUIET_NOUNS.contains(&word.as_str()) || word.contains("warn"));
    let is_error_word = |word: &String| {
        word.ends_with("error")
            || word.starts_with("yyerror")
            || word.ends_with("err")
            || ERROR_WORDS.contains(&word.as_str())
    };
    // Names that precede the message may give its level.
    let before_text = &arguments[..arguments.iter().position(Token::is_text).unwrap_or(0)];
    let mut levels = before_text
        .iter()
        .filter_map(Token::name)
        .filter(|name| name.starts_with(char::is_uppercase));
    let is_mild = levels.clone().any(|level| {
        let is_bison_flag = level.starts_with('W') && level[1..].starts_with(char::is_lowercase);
        is_bison_flag
            || MILD_WORDS
                .iter()
                .any(|mild| level.to_ascii_lowercase().contains(mild))
    });
    let is_grave = levels.any(|level| {
        matches!(
            &*level.to_ascii_lowercase(),
            "error" | "fatal" | "log_error" | "log_err"
        )
    });
    let is_error = !is_quiet && (is_grave || words.iter().any(is_error_word));
    is_error.then_some(if is_mild { Role::Silent } else { Role::Error })
}

pub(super) fn complains(message: &[u8]) -> bool {
    let message = String::from_utf8_lossy(message).to_ascii_lowercase();
    let mut words = message.split(|character: char| !character.is_alphabetic());
    words.any(|word| word == "error" || ERROR_WORDS.contains(&word))
}

pub(super) fn counts_errors(variable: &str) -> bool {
    words(variable).iter().any(|word| {
        ["error", "errors", "errs", "err"]
            .iter()
            .any(|end| word.ends_with(end))
    })
}

/// The numbers of `YYerror`, `YYUNDEF`, and tokens that are named like errors and in no rule.
pub(in crate::code) fn failure_codes(grammar: &Grammar) -> Vec<i64> {
    let mut is_used = vec![false; grammar.symbols.len()];
    for symbol in grammar.rules.iter().flat_map(|rule| &rule.rhs) {
        is_used[symbol.index()] = true;
    }
    let is_error_word = |word: &String| {
        word.contains("error") || word == "unknown" || ERROR_WORDS.contains(&word.as_str())
    };
    let fails = |&id: &SymbolId| {
        matches!(id, SymbolId::ERROR | SymbolId::UNDEFINED)
            || !is_used[id.index()] && words(&grammar.symbol(id).name).iter().any(is_error_word)
    };
    grammar
        .terminals()
        .filter(fails)
        .filter_map(|id| grammar.symbol(id).code)
        .collect()
}

/// Bison's name for what `api.prefix` makes `CALC_EOF`, `CALC_error` or `CALC_UNDEF`.
pub(super) fn special_token(name: &str) -> Option<&'static str> {
    ["YYEOF", "YYerror", "YYUNDEF"]
        .into_iter()
        .find(|special| name.strip_suffix(&special[2..]).is_some_and(is_capitalized))
}

pub(super) fn is_capitalized(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// Whether an undefined macro seems to return a token.
pub(super) fn may_return(name: &str, takes_token: bool) -> bool {
    let returns = |word: &String| {
        word.starts_with("ret") || ["tok", "token", "keyword", "yield"].contains(&word.as_str())
    };
    is_capitalized(name) && (takes_token || words(name).iter().any(returns))
}

pub(super) fn makes_object(name: &str) -> bool {
    const VERBS: &[&str] = &[
        "new", "create", "make", "copy", "dup", "clone", "intern", "alloc",
    ];
    let words = words(name);
    let is_question = words
        .first()
        .is_some_and(|first| matches!(first.as_str(), "is" | "has" | "can"));
    !is_question
        && words
            .iter()
            .any(|word| VERBS.contains(&word.as_str()) || word.ends_with("dup"))
}

pub(super) fn allocates(name: &str) -> bool {
    name.trim_end_matches('0').ends_with("alloc") || name == "alloca"
}

pub(super) fn passes_first_argument(name: &str) -> bool {
    matches!(
        name,
        "_" | "N_"
            | "gettext"
            | "symbol_type"
            | "token_type"
            | "token_kind_type"
            | "yytokentype"
            | "move"
            | "likely"
            | "unlikely"
            | "__builtin_expect"
    )
}

pub(super) fn standard_constant(name: &str) -> Option<i64> {
    Some(match name {
        "NULL" | "nullptr" | "false" | "FALSE" | "YY_NULL" | "EXIT_SUCCESS" | "INITIAL" => 0,
        "true" | "TRUE" | "EXIT_FAILURE" => 1,
        "EOF" | "npos" => -1,
        "ERANGE" => ERANGE,
        "BUFSIZ" => 8192,
        "YY_BUF_SIZE" => 16384,
        "CHAR_MAX" | "SCHAR_MAX" | "INT8_MAX" => i8::MAX.into(),
        "UCHAR_MAX" | "UINT8_MAX" => u8::MAX.into(),
        "SHRT_MAX" | "INT16_MAX" => i16::MAX.into(),
        "USHRT_MAX" | "UINT16_MAX" => u16::MAX.into(),
        "INT_MIN" | "INT32_MIN" => i32::MIN.into(),
        "INT_MAX" | "INT32_MAX" => i32::MAX.into(),
        "UINT_MAX" | "UINT32_MAX" => u32::MAX.into(),
        "LONG_MIN" | "LLONG_MIN" | "INT64_MIN" => i64::MIN,
        "LONG_MAX" | "LLONG_MAX" | "INT64_MAX" => i64::MAX,
        _ => return None,
    })
}

/// With the number of arguments that it uses.
pub(super) fn scanner_function(name: &str) -> Option<(Scanner, usize)> {
    Some(match name {
        "yybegin" => (Scanner::Begin, 1),
        "yy_push_state" => (Scanner::Push, 1),
        "yy_pop_state" => (Scanner::Pop, 0),
        "yy_top_state" => (Scanner::Top, 0),
        "yystart" => (Scanner::Condition, 0),
        "yyless" => (Scanner::Less, 1),
        "yymore" => (Scanner::More, 0),
        "input" | "yyinput" => (Scanner::Input, 0),
        "unput" | "yyunput" => (Scanner::Unput, 1),
        "yy_set_bol" => (Scanner::SetLineStart, 1),
        "YY_AT_BOL" => (Scanner::AtLineStart, 0),
        "yyget_lineno" | "lineno" => (Scanner::Line, 0),
        "yypush_buffer_state"
        | "yy_switch_to_buffer"
        | "yy_scan_string"
        | "yy_scan_bytes"
        | "yy_scan_buffer"
        | "switch_streams" => (Scanner::SwitchBuffer, 0),
        "yyrestart" => (Scanner::LeaveBuffer, 0),
        _ => return None,
    })
}

/// With the number of arguments that it needs. Wrappers such as `xstrdup` and `c_isdigit` count.
pub(super) fn library_function(name: &str) -> Option<(Library, usize)> {
    let lower = name.to_ascii_lowercase();
    let last = lower.rsplit('_').next().unwrap_or_default();
    let class = |test: fn(&u8) -> bool| {
        let set = (0..128u8)
            .filter(test)
            .fold(0u128, |set, byte| set | 1 << byte);
        (Library::Is([set as u64, (set >> 64) as u64]), 1)
    };
    Some(match last {
        "strlen" => (Library::Strlen, 1),
        "strcmp" => (Library::Strcmp, 2),
        "strncmp" => (Library::Strcmp, 3),
        "strcasecmp" | "stricmp" | "strcmpi" => (Library::Strcasecmp, 2),
        "strncasecmp" | "strnicmp" => (Library::Strcasecmp, 3),
        "strcpy" => (Library::Strcpy, 2),
        "strncpy" => (Library::Strcpy, 3),
        "strlcpy" => (Library::Strlcpy, 3),
        "strcat" => (Library::Strcat, 2),
        "strncat" => (Library::Strcat, 3),
        "strchr" => (Library::Strchr, 2),
        "strrchr" => (Library::Strrchr, 2),
        "strstr" => (Library::Strstr, 2),
        "strpbrk" => (Library::Strpbrk, 2),
        "strspn" => (Library::Strspn, 2),
        "strcspn" => (Library::Strcspn, 2),
        "memcmp" => (Library::Memcmp, 3),
        "memchr" => (Library::Memchr, 3),
        "memcpy" | "memmove" => (Library::Memcpy, 3),
        "memset" => (Library::Memset, 3),
        "atoi" | "atol" | "atoll" => (Library::Atoi, 1),
        "strtol" | "strtoll" | "strtoimax" => (Library::Strtol, 3),
        "strtoul" | "strtoull" | "strtoumax" => (Library::Strtoul, 3),
        "sscanf" => (Library::Sscanf, 2),
        "sprintf" => (Library::Sprintf, 2),
        "snprintf" => (Library::Snprintf, 3),
        "tolower" => (Library::Tolower, 1),
        "toupper" => (Library::Toupper, 1),
        "isascii" => class(u8::is_ascii),
        _ if let Some(test) = last.as_bytes().strip_prefix(b"is").and_then(named_class) => {
            class(test)
        }
        _ if last.ends_with("strdup") => (Library::Strdup, 1),
        _ if last.ends_with("strndup") => (Library::Strdup, 2),
        _ if last.ends_with("realloc") || last == "repalloc" => (Library::Realloc, 1),
        _ => match &*lower {
            "abs" | "labs" => (Library::Abs, 1),
            "min" => (Library::Min, 2),
            "max" => (Library::Max, 2),
            "stoi" | "stol" | "stoll" => (Library::Atoi, 1),
            _ => return None,
        },
    })
}

pub(super) fn method(name: &str) -> Option<Method> {
    Some(match name {
        "size" | "length" => Method::Size,
        "empty" => Method::Empty,
        "c_str" | "data" => Method::Data,
        "front" => Method::Front,
        "back" | "top" => Method::Back,
        "at" => Method::At,
        "find" => Method::Find,
        "count" | "contains" => Method::Count,
        "end" | "cend" => Method::End,
        "compare" => Method::Compare,
        "substr" => Method::Substr,
        "clear" => Method::Clear,
        "assign" => Method::Assign,
        "append" | "push_back" | "push" | "emplace_back" | "emplace" | "insert" => Method::Append,
        "pop_back" | "pop" => Method::Pop,
        _ => return None,
    })
}

/// The parts of `snake_case` or `camelCase`, in lower case.
fn words(name: &str) -> Vec<String> {
    let parts = name
        .as_bytes()
        .chunk_by(|a, b| *a != b'_' && !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    let words = parts.map(|part| {
        String::from_utf8_lossy(part)
            .replace('_', "")
            .to_ascii_lowercase()
    });
    words.filter(|word| !word.is_empty()).collect()
}
