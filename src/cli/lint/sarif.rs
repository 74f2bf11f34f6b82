//! Findings as a SARIF 2.1.0 log. The section numbers are those of the OASIS standard.

use std::path::Path;

use serde_json::{Value, json};

use super::findings::Finding;
use super::rules::Rule;
use crate::cli::output_folder::uri_between;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(super) fn log(rules: &[Rule], findings: &[Finding], is_complete: bool) -> Value {
    let rule =
        |rule: &Rule| json!({"id": rule.id, "defaultConfiguration": {"level": rule.severity}});
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "yaxx",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(rules.iter().map(rule)),
            }},
            "invocations": [{"executionSuccessful": is_complete}],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": Vec::from_iter(findings.iter().map(result)),
        }],
    })
}

fn result(finding: &Finding) -> Value {
    // As a log in the working folder would refer to it.
    let uri = uri_between(Some(Path::new("log")), &finding.file);
    json!({
        "ruleId": finding.rule.id,
        "level": finding.rule.severity,
        "message": {"text": plain_text(finding.diagnostic.message())},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {
                "startLine": finding.start.line,
                "startColumn": finding.start.column,
                "endLine": finding.end.line,
                "endColumn": finding.end.column,
            },
        }}],
    })
}

/// In a message `{0}` is a placeholder (3.11.5), and `[a](0)` is a link (3.11.6). Viewers differ on
/// escaped brackets, so those are escaped only where they could make a link.
fn plain_text(message: &str) -> String {
    let text = message.replace('{', "{{").replace('}', "}}");
    if !text.contains("](") {
        return text;
    }
    (text.replace('\\', r"\\").replace('[', r"\[")).replace(']', r"\]")
}
