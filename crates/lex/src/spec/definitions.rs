//! The first section: definitions, start conditions, options and code.

use yaxx_text::diagnostic::Diagnostic;

use super::{Condition, SpecReader, add_code_line};

/// Every rule is listed for each condition that it is active in, so their number is bounded.
const MAX_CONDITIONS: usize = 4096;

impl<'a> SpecReader<'a> {
    /// Reads up to the line after the first `%%`.
    pub(super) fn definitions(&mut self) -> Result<(), Diagnostic> {
        loop {
            let start = self.text.at;
            if self.text.blanks() || self.text.peek() == Some(b'\n') {
                self.text.next_line();
                add_code_line(&mut self.spec.declarations, start..self.text.at);
            } else if self.text.peek().is_none() {
                return Err(Diagnostic::error("the scanner has no rules section")
                    .label(start..start, "expected a line that starts with `%%`"));
            } else if self.text.sees("%%") {
                self.text.next_line();
                return Ok(());
            } else if self.text.sees("/*") {
                self.text.comment()?;
            } else {
                self.declaration()?;
                self.text.next_line();
            }
        }
    }

    pub(super) fn declare_condition(&mut self, name: &'a [u8], is_exclusive: bool) {
        let conditions = &mut self.spec.conditions;
        self.condition_numbers.insert(name, conditions.len() as u32);
        conditions.push(Condition {
            name: String::from_utf8_lossy(name).into_owned(),
            is_exclusive,
        });
    }

    fn declaration(&mut self) -> Result<(), Diagnostic> {
        if self.text.sees("%{") {
            let code = self.text.code_block()?;
            self.spec.declarations.push(code);
            Ok(())
        } else if self.text.sees("%") {
            self.directive()
        } else if self.text.sees("#line") {
            Ok(())
        } else {
            self.definition()
        }
    }

    fn directive(&mut self) -> Result<(), Diagnostic> {
        let start = self.text.at;
        self.text.eat("%");
        let word = self.text.take_while(|byte| byte.is_ascii_alphabetic());
        match word.to_ascii_lowercase().as_slice() {
            b"option" | b"options" => self.options(),
            b"top" => self.top_block(),
            [b's', ..] => self.conditions(false),
            [b'x', ..] => self.conditions(true),
            word @ (b"array" | b"pointer") => {
                self.spec.options.text_is_array = word == b"array";
                Ok(())
            }
            // AT&T lex's table sizes.
            [b'a' | b'c' | b'e' | b'k' | b'n' | b'o' | b'p' | b'r'] => Ok(()),
            _ => Err(Diagnostic::error(format!(
                "`%{}` is not a Flex directive",
                String::from_utf8_lossy(word)
            ))
            .at(start..self.text.at)),
        }
    }

    fn top_block(&mut self) -> Result<(), Diagnostic> {
        self.text.blanks();
        if !self.text.sees("{") {
            return Err(self.expected("`{` after `%top`"));
        }
        let block = self.text.code_line()?;
        let closing = memchr::memrchr(b'}', &self.text.bytes[block.clone()]);
        let code = block.start + 1..closing.map_or(block.end, |length| block.start + length);
        self.spec.declarations.push(code);
        Ok(())
    }

    fn conditions(&mut self, is_exclusive: bool) -> Result<(), Diagnostic> {
        while self.has_more_on_line()? {
            let start = self.text.at;
            let name = self.text.name();
            if name.is_empty() {
                return Err(self.expected("the name of a start condition"));
            }
            if self.spec.conditions.len() == MAX_CONDITIONS {
                let message = format!("more than {MAX_CONDITIONS} start conditions");
                return Err(Diagnostic::error(message).at(start..self.text.at));
            }
            if !self.condition_numbers.contains_key(name) {
                self.declare_condition(name, is_exclusive);
            }
            self.text.eat(",");
        }
        Ok(())
    }

    /// Options that only concern the generated code are passed over, known or not.
    fn options(&mut self) -> Result<(), Diagnostic> {
        while self.has_more_on_line()? {
            let word = self
                .text
                .take_while(|byte| byte != b'=' && !byte.is_ascii_whitespace())
                .to_ascii_lowercase();
            let value = self.option_value();
            let (name, is_on) = match word.strip_prefix(b"no") {
                Some(name) => (name, false),
                None => (word.as_slice(), true),
            };
            let options = &mut self.spec.options;
            match name {
                b"caseless" | b"case-insensitive" => options.ignore_case = is_on,
                b"caseful" | b"case-sensitive" => options.ignore_case = !is_on,
                b"default" => options.no_default = !is_on,
                b"array" => options.text_is_array = is_on,
                b"pointer" => options.text_is_array = !is_on,
                b"lex-compat" => options.lex_compatible = is_on,
                b"posix" | b"posix-compat" => options.posix_compatible = is_on,
                b"yylineno" => options.counts_lines = is_on,
                b"reentrant" => options.is_reentrant = is_on,
                b"bison-bridge" | b"bison-locations" => options.has_bridge = is_on,
                b"c++" => options.is_cpp = is_on,
                b"yyclass" => (options.is_cpp, options.class) = (true, value),
                b"extra-type" => options.extra_type = value,
                b"prefix" => options.prefix = value,
                _ => {}
            }
        }
        Ok(())
    }

    fn option_value(&mut self) -> Option<String> {
        self.text.blanks();
        if !self.text.eat("=") {
            return None;
        }
        self.text.blanks();
        let value = if self.text.eat("\"") {
            let quoted = self.text.take_while(|byte| !matches!(byte, b'"' | b'\n'));
            self.text.eat("\"");
            quoted
        } else {
            self.text.take_while(|byte| !byte.is_ascii_whitespace())
        };
        Some(String::from_utf8_lossy(value).into_owned())
    }

    fn definition(&mut self) -> Result<(), Diagnostic> {
        let start = self.text.at;
        let name = self.text.name();
        if name.is_empty() {
            return Err(self
                .expected("a definition, a `%` directive or `%%`")
                .note("code in this section is indented, or stands between `%{` and `%}`"));
        }
        let span = start..self.text.at;
        let shown = String::from_utf8_lossy(name);
        self.text.blanks();
        let pattern = self.text.rest_of_line();
        if pattern.is_empty() {
            let message = format!("the definition of `{shown}` has no pattern");
            self.complain(Diagnostic::error(message).at(span));
        } else if let Some(earlier) = self.definitions.insert(name, pattern) {
            let error = Diagnostic::error(format!("`{shown}` is defined twice"));
            self.complain(error.at(span).label(earlier, "its first definition"));
        }
        Ok(())
    }

    /// Passes over blanks and comments.
    fn has_more_on_line(&mut self) -> Result<bool, Diagnostic> {
        self.text.blanks();
        while self.text.sees("/*") {
            self.text.comment()?;
            self.text.blanks();
        }
        Ok(!self.text.at_line_end() && !self.text.sees("//"))
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {what}")).at(self.text.rest_of_line())
    }
}
