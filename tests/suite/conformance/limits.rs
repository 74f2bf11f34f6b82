//! What other XML tools take by default, and how their limits are lifted. These tests are the
//! table of depths in `docs/format.md`.

use super::{Processor, SHAPES, transform};
use crate::support::{Run, Sandbox};

/// The defaults of JDK 25, from its `conf/jaxp.properties`. Older JDKs take them as options.
const JDK_25: [&str; 8] = [
    "-Djdk.xml.entityExpansionLimit=2500",
    "-Djdk.xml.totalEntitySizeLimit=100000",
    "-Djdk.xml.maxGeneralEntitySizeLimit=100000",
    "-Djdk.xml.maxParameterEntitySizeLimit=15000",
    "-Djdk.xml.entityReplacementLimit=100000",
    "-Djdk.xml.elementAttributeLimit=200",
    "-Djdk.xml.maxElementDepth=100",
    "-Djdk.xml.maxXMLNameLimit=1000",
];

/// With `in.xml`, a document of just this depth, and `in.txt`, its source.
fn with_depth(levels: usize) -> Sandbox {
    let sandbox = Sandbox::rules("s: '.' | s '.' ;");
    let source = ".".repeat(levels - 1);
    sandbox.write("in.xml", sandbox.convert(&[], &source, 0).stdout);
    sandbox.write("in.txt", source);
    sandbox
}

fn read_by_jdk(sandbox: &Sandbox, options: &[&str], files: &[&str]) -> Run {
    sandbox.write("Read.java", include_str!("Read.java"));
    sandbox.tool(
        "java",
        &[&JDK_25, options, &["Read.java"], files].concat(),
        "",
    )
}

/// libxml2 2.9 takes one level more than later versions do.
#[test]
#[ignore = "needs xmllint"]
fn libxml2_takes_256_levels_unless_huge() {
    let takes = |levels, options: &[&str]| {
        let args = [options, &["--noout", "in.xml"]].concat();
        with_depth(levels).tool("xmllint", &args, "").status == 0
    };
    assert!(takes(256, &[]) && !takes(258, &[]));
    assert!(takes(2048, &["--huge"]));
}

#[test]
#[ignore = "needs Debian's python3-lxml"]
fn lxml_takes_256_levels_unless_huge() {
    let takes = |levels, options| {
        let script = format!("from lxml.etree import *; parse('in.xml', XMLParser({options}))");
        let run = with_depth(levels).tool("/usr/bin/python3", &["-c", &script], "");
        run.status == 0
    };
    assert!(takes(256, "") && !takes(258, ""));
    assert!(takes(2048, "huge_tree=True"));
}

#[test]
#[ignore = "needs a JDK"]
fn the_jdk_takes_100_levels_unless_told_otherwise() {
    let read = |levels, options| read_by_jdk(&with_depth(levels), options, &["in.xml"]);
    assert_eq!(read(100, &[]).stderr, "");
    assert!(read(101, &[]).stderr.contains("maxElementDepth"));
    assert_eq!(read(100_000, &["-Djdk.xml.maxElementDepth=0"]).stderr, "");
}

#[test]
#[ignore = "needs java and Saxon"]
fn saxon_takes_32_767_levels() {
    let restores = |levels| {
        let sandbox = with_depth(levels);
        let run = transform(
            &sandbox,
            Processor::Saxon,
            sandbox.read("in.xml").as_bytes(),
        );
        run.text() == sandbox.read("in.txt")
    };
    assert!(restores(32_767) && !restores(32_768));
}

#[test]
#[ignore = "needs a JDK"]
fn the_jdk_takes_100_000_escaped_characters_unless_told_otherwise() {
    let read = |count, options| {
        let sandbox = Sandbox::bundled("csv");
        sandbox.write("in.xml", sandbox.convert(&[], "<".repeat(count), 0).stdout);
        read_by_jdk(&sandbox, options, &["in.xml"]).stderr
    };
    assert_eq!(read(100_000, &[]), "");
    assert!(read(100_001, &[]).contains("100,000"));
    let lifted = [
        "-Djdk.xml.maxGeneralEntitySizeLimit=0",
        "-Djdk.xml.totalEntitySizeLimit=0",
    ];
    assert_eq!(read(300_000, &lifted), "");
}

#[test]
#[ignore = "needs a JDK"]
fn the_jdk_validates_against_any_dtd_within_its_limits() {
    let sandbox = Sandbox::new();
    let rules = (0..3_000).map(|index| format!("s: r{index}; r{index}: T{index} 'a' 'b';"));
    let tokens = (0..3_000).map(|index| format!("%token T{index}\n"));
    let (rules, tokens): (String, String) = (rules.collect(), tokens.collect());
    sandbox.write("large.y", format!("{tokens}%%\ntop: s;{rules}"));
    sandbox.write("large.l", "%%\nt return T7;\n. return yytext[0];\n");
    let mut documents = Vec::new();
    for (grammar, source) in [
        ("ansic", "int a;"),
        ("csv", "a,b\n"),
        ("fortran77", "      END\n"),
        ("java", "class A {}"),
        ("json", "[1]"),
        ("sql", "select a from b;"),
        ("xml", "<a/>"),
        ("large.y", "tab"),
    ] {
        for shape in SHAPES {
            let [dtd, xml] = ["dtd", "xml"].map(|end| format!("{grammar}-{shape}.{end}"));
            let args = ["-g", grammar, "--shape", shape, "--dtd", &dtd, "-o", &xml];
            let run = sandbox.run(&[&args[..], &["--positions"]].concat(), source);
            assert_eq!(run.status, 0, "{}", run.stderr);
            documents.push(xml);
        }
    }
    let documents: Vec<_> = documents.iter().map(String::as_str).collect();
    let run = read_by_jdk(&sandbox, &["-Dvalid=true"], &documents);
    assert_eq!((run.status, &*run.stderr), (0, ""));
}
