//! The bundled grammars on computed inputs, and through the command line's options.
//! Inputs that can be written out belong in `tests/cases`.

use crate::support::Sandbox;

#[test]
fn c_branches_are_settled_alike_throughout_a_long_file() {
    let function = "#if A\nint f(int a)\n#else\nint f(long a)\n#endif\n{\n\
        #if B\nif (a) {\n#else\nif (!a) {\n#endif\nFILE *file; } }\n";
    let run = Sandbox::bundled("ansic").convert(&["--shape", "flat"], function.repeat(3000), 0);
    assert_eq!(run.count("function_definition"), 3000);
    assert_eq!(run.count("declaration"), 3000);
    assert_eq!(run.text().matches("kind=\"inactive\"").count(), 6000);
}

#[test]
fn any_mixture_of_c_directives_and_tokens_is_restored() {
    let pieces = [
        "\n#if A\n",
        "\n#if 0\n",
        "\n#else\n",
        "\n#endif\n",
        "int ",
        "name ",
        "MACRO ",
        "f(a)",
        "1 ",
        "= ",
        ";",
        ";",
        "{",
        "}",
        "(",
        ")",
        "* ",
        ",",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let c = Sandbox::bundled("ansic");
    for index in 0..400 {
        let source: String = (0..random.usize(..120))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        c.write(&format!("src/{index}.c"), source);
    }
    let run = c.with_grammar(&["check", "--recover", "src"], "");
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert_eq!(
        run.errors(),
        run.stderr.matches("error: syntax error").count(),
        "{}",
        run.stderr
    );
}

#[test]
fn fortran_loops_nest_to_any_depth() {
    let source = "      DO 10 I = 1, 2\n".repeat(1000) + "10    CONTINUE\n      END\n";
    let run = Sandbox::bundled("fortran77").convert(&[], source, 0);
    assert_eq!(run.count("do_control"), 1000);
}

#[test]
fn xml_tags_match_at_any_depth() {
    let xml = Sandbox::bundled("xml");
    let nested = |inner| format!("{}{inner}{}", "<a>".repeat(1000), "</a>".repeat(1000));
    assert_eq!(
        xml.convert(&[], nested("<b></b>"), 0).count("element"),
        1001
    );
    assert!(xml.refuses(nested("<b></a>")).contains("does not match"));
}

#[test]
fn the_sql_sample_has_its_statements_however_it_is_saved() {
    let sample = include_str!("../../samples/query.sql");
    for source in [
        &sample.to_lowercase(),
        &sample.replace('\n', "\r\n"),
        &sample.replace('\n', "\r"),
        sample.trim_end().trim_end_matches(';'),
    ] {
        let run = Sandbox::bundled("sql").convert(&["--shape", "flat"], source, 0);
        assert_eq!(run.count("statement"), 7);
    }
}

#[test]
fn sql_evidence_counts_beyond_what_is_read_ahead() {
    let plain = "SELECT 1;\n".repeat(2000);
    for late in [
        "SELECT a FROM t\nGO\nSELECT 2",
        "SELECT 'it\\'s'; # note\nSELECT 2",
        "DELIMITER //\nSELECT 1//\nSELECT 2//",
    ] {
        let run = Sandbox::bundled("sql").convert(&["--shape", "flat"], plain.clone() + late, 0);
        assert_eq!(run.count("statement"), 2002, "{late}");
    }
}

#[test]
fn the_option_that_the_csv_warning_suggests_silences_it() {
    let (csv, source) = (Sandbox::bundled("csv"), "tea;3,50\nbun;1,20\n");
    let guessed = csv.convert(&[], source, 0);
    assert!(guessed.stderr.contains("--set separator=';'"));
    let told = csv.convert(&["--set", "separator=;"], source, 0);
    assert_eq!((told.text(), &*told.stderr), (guessed.text(), ""));
}

#[test]
fn recovery_writes_the_document_and_still_fails() {
    let run = Sandbox::bundled("json").convert(&["--recover"], "[1 2]", 1);
    assert_eq!((run.count("array"), run.errors()), (1, 1));
}

#[test]
fn every_command_goes_by_the_name_of_each_source() {
    let sandbox = Sandbox::new();
    sandbox.write("src/a.tsv", "1,2\t3,4,5\n");
    sandbox.write("src/b.csv", "1,2\t3,4,5\n6,7,8,9\n");
    sandbox.write("src/tsconfig.json", "{\"a\": 1, /* b */}");
    sandbox.write("src/log.jsonl", "1\n2\n");
    for command in [
        &["check", "src"][..],
        &["--shape", "flat", "src/log.jsonl"],
        &["tokens", "src/tsconfig.json"],
        &["trace", "src/tsconfig.json"],
        &[
            "rewrite",
            "//NUMBER",
            "--with",
            "7",
            "--in-place",
            "src/tsconfig.json",
        ],
    ] {
        let run = sandbox.run(command, "");
        assert_eq!(run.status, 0, "{command:?}: {}", run.stderr);
    }
    assert_eq!(sandbox.read("src/tsconfig.json"), "{\"a\": 7, /* b */}");
    let streamed = |name| sandbox.run(&["--shape", "flat", name], "").count("field");
    assert_eq!((streamed("src/a.tsv"), streamed("src/b.csv")), (2, 8));
}

#[test]
fn every_command_reads_xml_in_its_declared_encoding() {
    let sandbox = Sandbox::new();
    let declaration = b"<?xml version='1.0' encoding='ISO-8859-1'?>";
    sandbox.write("a.pom", [declaration, &b"<a>Z\xFCrich</a>"[..]].concat());
    for command in [
        &["--shape", "flat", "a.pom"][..],
        &["query", "//CHARACTER_DATA", "a.pom"],
        &["tokens", "a.pom"],
        &["trace", "a.pom"],
    ] {
        let run = sandbox.run(command, "");
        assert!(run.text().contains("Zürich"), "{command:?}: {}", run.stderr);
    }
    let rewrite = ["rewrite", "//CHARACTER_DATA", "--with", "Genève"];
    sandbox.run(&[&rewrite[..], &["--in-place", "a.pom"]].concat(), "");
    let saved = std::fs::read(sandbox.path("a.pom")).unwrap();
    assert!(saved.ends_with(b"<a>Gen\xE8ve</a>"));
}
