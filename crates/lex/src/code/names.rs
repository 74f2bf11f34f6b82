//! The names that Bison and Flex would define: tokens, start conditions and their like.

use rustc_hash::FxHashMap;
use yaxx_c::vocabulary::names_failure;
use yaxx_c::{Environment, HostFunction};
use yaxx_yacc::grammar::{Grammar, SymbolId};

use super::calls::Call;

pub(super) struct Names<'a> {
    /// By the names that the grammar gives them, without `api.token.prefix`.
    tokens: FxHashMap<String, i64>,
    token_prefix: &'a str,
    conditions: FxHashMap<&'a str, i64>,
    pub failures: Vec<i64>,
    /// What `yyerror`, Flex's `yylex` and the skeleton's hook are called in this program.
    pub error_function: String,
    pub flex_function: String,
    hook: String,
}

impl<'a> Names<'a> {
    pub fn new(grammar: &'a Grammar, conditions: impl Iterator<Item = &'a str>) -> Self {
        let terminals = grammar.terminals().map(|id| grammar.symbol(id));
        let mut tokens: FxHashMap<_, _> = (terminals.skip(SymbolId::UNDEFINED.index() + 1))
            .filter_map(|symbol| Some((symbol.name.to_string(), symbol.code?)))
            .collect();
        let code = |id, usual| grammar.symbol(id).code.unwrap_or(usual);
        tokens.insert(grammar.symbol(SymbolId::END).name.to_string(), 0);
        let prefix = grammar.code.prefix.as_deref().unwrap_or("yy");
        // With `api.prefix {calc}` they are `CALCEOF`, `CALCerror` and `CALCUNDEF`.
        for start in ["YY", &prefix.to_uppercase()] {
            let specials = [
                ("EOF", 0),
                ("error", code(SymbolId::ERROR, 256)),
                ("UNDEF", code(SymbolId::UNDEFINED, 257)),
            ];
            for (end, code) in specials {
                tokens.entry(format!("{start}{end}")).or_insert(code);
            }
        }
        Self {
            tokens,
            token_prefix: &grammar.token_prefix,
            conditions: conditions.zip(0..).collect(),
            failures: failure_codes(grammar),
            error_function: String::new(),
            flex_function: String::new(),
            hook: format!("{prefix}yaxx_scanned"),
        }
    }

    /// As the code spells them.
    pub fn constants(&self) -> impl Iterator<Item = String> {
        let tokens = self
            .tokens
            .keys()
            .map(|name| format!("{}{name}", self.token_prefix));
        tokens.chain(self.conditions.keys().map(|&name| name.to_owned()))
    }

    fn token(&self, name: &str) -> Option<i64> {
        let own = name.strip_prefix(self.token_prefix);
        own.and_then(|it| self.tokens.get(it)).copied()
    }
}

impl Environment for Names<'_> {
    fn constant(&self, name: &str, is_qualified: bool) -> Option<i64> {
        let condition = self.conditions.get(name).filter(|_| !is_qualified);
        condition.copied().or_else(|| self.token(name))
    }

    fn constant_call(&self, name: &str) -> Option<i64> {
        self.tokens.get(name.strip_prefix("make_")?).copied()
    }

    fn function(&self, name: &str) -> Option<HostFunction> {
        Call::named(if name == self.hook {
            "yyyaxx_scanned"
        } else {
            name
        })
    }

    fn is_transient(&self, name: &str) -> bool {
        name.starts_with(['$', '@'])
    }

    fn transient_type(&self) -> &str {
        "YYSTYPE"
    }

    fn reports_errors(&self, name: &str) -> bool {
        matches!(name, "yyerror" | "__yy_error") || name == self.error_function
    }

    fn is_failure(&self, result: i64) -> bool {
        self.failures.contains(&result)
    }

    fn is_generated(&self, name: &str) -> bool {
        name.starts_with("__yy") || name == self.flex_function
    }
}

/// The numbers of `YYerror`, `YYUNDEF`, and tokens that are named like errors and in no rule.
fn failure_codes(grammar: &Grammar) -> Vec<i64> {
    let is_used = super::used_symbols(grammar);
    let fails = |&id: &SymbolId| {
        matches!(id, SymbolId::ERROR | SymbolId::UNDEFINED)
            || !is_used[id.index()] && names_failure(&grammar.symbol(id).name)
    };
    let failures = grammar.terminals().filter(fails);
    failures.filter_map(|id| grammar.symbol(id).code).collect()
}
