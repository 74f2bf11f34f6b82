//! Runs every case below `tests/cases`, whose README describes the files.

mod expectations;
mod format;
mod loaded;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use format::{Case, Input};
use loaded::Languages;
use yaxx::Source;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn every_case_holds() {
    let filter = std::env::var("CASES").unwrap_or_default();
    let mut run = Run::default();
    for path in case_files(&Path::new(REPOSITORY).join("tests/cases")) {
        let name = path.strip_prefix(REPOSITORY).unwrap().display().to_string();
        if name.contains(&filter) {
            run.file(&name, &std::fs::read(&path).unwrap());
        }
    }
    assert!(run.failures.is_empty(), "\n{}\n", run.failures.join("\n\n"));
    assert!(run.inputs > 0, "no case file has {filter:?} in its path");
    println!("{} inputs passed", run.inputs);
}

fn case_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(case_files(&path));
        } else if path.extension() == Some("toml".as_ref()) {
            files.push(path);
        }
    }
    files.sort();
    files
}

#[derive(Default)]
struct Run {
    languages: Languages,
    inputs: usize,
    failures: Vec<String>,
}

impl Run {
    fn file(&mut self, name: &str, content: &[u8]) {
        let cases = match format::read(content) {
            Ok(cases) => cases,
            Err(fault) => return self.failures.push(format!("{name}: {fault}")),
        };
        for case in cases {
            let offset = case.span().start;
            let case = case.into_inner();
            let mut fail = |offset: usize, fault: String| {
                let line = content[..offset].split(|&byte| byte == b'\n').count();
                let failure = format!("{name}:{line}: {}: {fault}", case.name);
                self.failures.push(failure);
            };
            let inputs = case.inputs().unwrap_or_else(|fault| {
                fail(offset, fault);
                Vec::new()
            });
            for input in inputs {
                self.inputs += 1;
                // A panic in yaxx must not hide which case caused it, nor the cases after it.
                let attempt = AssertUnwindSafe(|| check(&mut self.languages, &case, &input));
                let faults = match catch_unwind(attempt) {
                    Ok(Ok(faults)) => faults,
                    Ok(Err(fault)) => vec![fault],
                    Err(_) => vec!["it panicked; the message is above".to_owned()],
                };
                for fault in faults {
                    fail(input.offset, fault);
                }
            }
        }
    }
}

/// All that is wrong with the result for one input, or else why there is no result to look at.
fn check(languages: &mut Languages, case: &Case, input: &Input) -> Result<Vec<String>, String> {
    let loaded = languages.get(case)?;
    let shape = case.shape.unwrap_or_default().into();
    let name = case.source_name.as_deref().unwrap_or("input");
    let source = match &case.encoding {
        Some(encoding) => Source::with_encoding(name, &*input.bytes, encoding),
        None => Source::new(name, &*input.bytes),
    };
    let source = source.map_err(|error| error.to_string())?;
    let parser = loaded.language.parser().shape(shape).recover(case.recover);
    let tree = match parser.parse(&source) {
        Ok(tree) => tree,
        Err(error) if case.expects_refusal() => {
            return Ok(expectations::of_messages(
                case,
                &source,
                error.diagnostics(),
            ));
        }
        Err(error) => return Err(format!("it was refused:\n{error}")),
    };
    if case.expects_refusal() {
        return Err("it was accepted".to_owned());
    }

    let mut xml = Vec::new();
    tree.xml().write_to(&mut xml).unwrap();
    let xml = String::from_utf8(xml).map_err(|_| "the document is not UTF-8")?;
    let mut faults = expectations::of_messages(case, &source, tree.diagnostics());
    faults.extend(expectations::of_document(case, input, &xml));
    if let Err(fault) = loaded.validator(shape)?.validate(&xml) {
        faults.push(format!("the document is not valid: {fault}"));
    }
    match yaxx::unparse(xml.as_bytes()) {
        Ok(bytes) if bytes == input.bytes => {}
        Ok(bytes) => faults.push(format!("other bytes came back: {}", bytes.escape_ascii())),
        Err(error) => faults.push(format!("the document cannot be read back:\n{error}")),
    }
    Ok(faults)
}

/// An expectation that could not fail would make its cases worthless.
#[test]
fn each_wrong_case_is_reported_with_its_line() {
    let wrong = [
        ("input = '['", "it was refused"),
        ("input = '1', error = 'syntax'", "it was accepted"),
        ("input = '[', error = 'other'", "no error says"),
        ("input = '[}', error = 'syntax', at = '1:1'", "not at 1:1"),
        ("input = '[}', error = 'syntax', span = '['", "not about"),
        ("input = '[}', recover = true, errors = 9", "expected 9"),
        ("input = '[}', recover = true", "expected 0"),
        ("input = '1', warning = 'odd'", "no warning says"),
        (
            r#"language = 'csv', input = "tea;3,50\nbun;1,20\n""#,
            "unexpected warning",
        ),
        ("input = '1', tree = 'NUMBER:1'", "the tree differs"),
        ("input = '1', contains = ['NUMBER:2']", "the tree lacks"),
        ("input = '1', count.NUMBER = 2", "1 of NUMBER"),
        ("input = '1', mark = ['NUMBER']", "the marks differ"),
        ("input = '1', language = 'none'", "cannot be loaded"),
        ("inputs = []", "no input"),
        ("bytes = '€'", "is not a byte"),
        ("input = '1', at = '1:1'", "need an error or a warning"),
        ("input = '[', error = 'syntax', tree = ''", "has no tree"),
    ];
    let cases = wrong.map(|(keys, _)| format!("{{ name = 'n', {keys} }},\n"));
    let file = format!("language = 'json'\ncase = [\n{}]", cases.concat());
    let mut run = Run::default();
    run.file("f", file.as_bytes());
    assert_eq!(run.failures.len(), wrong.len(), "{:#?}", run.failures);
    for ((failure, (_, cause)), line) in run.failures.iter().zip(wrong).zip(3..) {
        let place = format!("f:{line}: n: ");
        assert!(
            failure.starts_with(&place) && failure.contains(cause),
            "{failure}"
        );
    }
}

#[test]
fn a_misspelt_key_or_a_raw_carriage_return_spoils_the_file() {
    for (file, cause) in [
        ("[[case]]\nname = 'n'\ntre = ''", "unknown field `tre`"),
        ("[[case]]\r\nname = 'n'", "carriage return"),
    ] {
        let fault = format::read(file.as_bytes()).err().unwrap();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn escapes_give_exact_bytes() {
    let file = r#"case = [{ name = "n", input = "\uFEFFé\r\n", bytes = "\xFF\x00a" }]"#;
    let cases = format::read(file.as_bytes()).unwrap();
    let inputs = cases[0].get_ref().inputs().unwrap();
    assert_eq!(inputs[0].bytes, b"\xEF\xBB\xBF\xC3\xA9\r\n");
    assert_eq!(inputs[1].bytes, b"\xFF\x00a");
}
