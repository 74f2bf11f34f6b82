//! What the names of functions say by the habits of programmers, for those that have no body.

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

/// `levels` are the names that are passed before its message, which may say how grave it is.
pub(super) fn role(name: &str, levels: &[&str]) -> Option<Role> {
    match name {
        "exit" | "_exit" | "_Exit" | "abort" | "longjmp" | "siglongjmp" | "YY_FATAL_ERROR"
        | "yy_fatal_error" => {
            return Some(Role::Exit);
        }
        "yywarn" => return Some(Role::Warning),
        "printf" | "fprintf" | "vprintf" | "vfprintf" | "puts" | "fputs" | "perror" => {
            return Some(Role::Print);
        }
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
    let mut levels = levels
        .iter()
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

/// Whether the name of a token says that the scanner has met an error.
pub fn names_failure(token: &str) -> bool {
    let is_error_word = |word: &String| {
        word.contains("error") || word == "unknown" || ERROR_WORDS.contains(&word.as_str())
    };
    words(token).iter().any(is_error_word)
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
    name.trim_end_matches('0').ends_with("alloc") && wrapped_function(name).is_none()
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
            | "forward"
            | "likely"
            | "unlikely"
            | "__builtin_expect"
    )
}

pub(super) fn counts_elements(name: &str) -> bool {
    matches!(
        name,
        "ARRAY_SIZE" | "ARRAY_LENGTH" | "G_N_ELEMENTS" | "lengthof" | "countof" | "size"
    )
}

/// The function of the library that `xstrdup`, `c_isdigit` or `pg_strcasecmp` stands for.
pub(super) fn wrapped_function(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let last = lower.rsplit('_').next()?;
    let is_standard = ["str", "mem", "is", "to", "ato"]
        .iter()
        .any(|it| last.starts_with(it))
        || last.ends_with("printf");
    let whole = ["strdup", "strndup", "realloc"]
        .into_iter()
        .find(|it| last.ends_with(it));
    Some(
        match last {
            "repalloc" => "realloc",
            "strcmpi" => "strcasecmp",
            "streq" => "__streq",
            "min" | "max" if last == lower => return Some(format!("__{last}")),
            _ => whole.or(is_standard.then_some(last))?,
        }
        .to_owned(),
    )
}

/// Functions of the standard library that only read what they are handed, or let go of it.
pub(super) fn changes_no_argument(name: &str) -> bool {
    name.ends_with("free")
        || matches!(
            name,
            "assert" | "fwrite" | "write" | "fopen" | "fclose" | "fflush" | "va_end"
        )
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
