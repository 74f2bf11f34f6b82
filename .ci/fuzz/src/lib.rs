//! What the fuzz targets share.

use yaxx::{Diagnostic, Error, Language, Shape, Source};

pub const SHAPES: [Shape; 3] = [Shape::Full, Shape::Flat, Shape::Compact];

/// It takes a few sequences of tokens and not others, so that recovery has work too.
pub const GRAMMAR: &str = "%token <word> ID KEY TYPE\n%token NUM STRING\n%%
list: %empty | list item;
item: ID | NUM | STRING | KEY { enter(); } ID | TYPE name ';' | block | '(' list ')';
name: ID;
block: '{' list '}';
";

pub const SCANNER: &str = r##"%x RAW
%%
[a-zA-Z_]+  return ID;
[0-9]+      return NUM;
[ \t\r\n]+  ;
"#".*       /* directive */
<RAW>.      { BEGIN INITIAL; return ID; }
.           return yytext[0];
"##;

const SAMPLE: &[u8] =
    b"key a 12 (b) \"s\"\r\n#if 0\n{ type c; c }\n#else\n{\n#endif\n/* \xC3\xA9\xFF */ 1+2;";

/// A file, and the source that follows its first NUL. Seeds need no source.
pub fn file_and_source(data: &[u8]) -> (&[u8], &[u8]) {
    match data.iter().position(|&byte| byte == 0) {
        Some(end) => (&data[..end], &data[end + 1..]),
        None => (data, SAMPLE),
    }
}

/// A language that loads must lose no byte, and one that does not must say why.
pub fn check_language(language: Result<Language, Error>, source: &[u8]) {
    match language {
        Ok(language) => {
            show(language.warnings());
            check_round_trip(&language, source, SHAPES[source.len() % 3], false);
        }
        Err(error) => check_refusal(&error),
    }
}

pub fn check_round_trip(language: &Language, bytes: &[u8], shape: Shape, is_decorated: bool) {
    let parser = language.parser().shape(shape).recover(true);
    let tree = match Source::new("input", bytes).and_then(|source| parser.parse(source)) {
        Ok(tree) => tree,
        Err(error) => return check_refusal(&error),
    };
    show(tree.diagnostics());
    let mut document = Vec::new();
    let xml = tree.xml().pretty(is_decorated).positions(is_decorated);
    xml.write_to(&mut document).unwrap();
    assert!(yaxx::unparse(str::from_utf8(&document).unwrap().as_bytes()).unwrap() == bytes);
    let spelt: Vec<_> = tree.root().tokens().map(|token| token.bytes()).collect();
    assert!(spelt.concat() == tree.root().bytes());
}

pub fn check_refusal(error: &Error) {
    assert!(error.diagnostics().iter().any(Diagnostic::is_error));
    show(error.diagnostics());
}

/// Rendering slices the text, and so can go wrong. It is slow, so a few will do.
pub fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(3) {
        assert!(!diagnostic.to_string().is_empty());
    }
}
