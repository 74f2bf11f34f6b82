use crate::support::Sandbox;

const TABLE: &[&[&str]] = &[&["a", "b", "c"], &["1", "", "\"x\""]];

/// Each record's fields, as they are written.
#[track_caller]
fn read(args: &[&str], source: &str) -> (Vec<Vec<String>>, String) {
    let run = Sandbox::bundled("csv").convert(args, source, 0);
    let fields = |record: &str| {
        let tags = record.split("<yaxx:field").skip(1);
        tags.filter(|tag| !tag.starts_with('s'))
            .map(|tag| match tag.split_once("TEXT>") {
                Some((_, rest)) => rest[..rest.find('<').unwrap()].to_owned(),
                None => String::new(),
            })
            .collect()
    };
    let records = run.text().split("<yaxx:record>").skip(1);
    (records.map(fields).collect(), run.stderr.clone())
}

#[track_caller]
fn assert_reads(source: &str, expected: &[&[&str]]) {
    let (records, messages) = read(&[], source);
    assert_eq!(records, expected, "for {source:?}");
    assert_eq!(messages, "", "for {source:?}");
}

#[test]
fn tree_has_one_record_for_each_row() {
    let csv = Sandbox::bundled("csv");
    assert_eq!(
        csv.shaped("flat", "a,,\"b\"\nc"),
        "file(record(fields(field(TEXT:a) SEPARATOR:, field() SEPARATOR:, \
         field(QUOTED_TEXT:\"b\")) LINE_BREAK:\n) record(fields(field(TEXT:c)) LINE_BREAK()))"
    );
    for shape in ["full", "flat", "compact"] {
        let sample = include_str!("../../../samples/table.csv");
        let run = csv.convert(&["--shape", shape], sample, 0);
        assert_eq!(run.count("record"), 5, "in {shape}");
    }
}

#[test]
fn separators_and_line_ends_give_the_same_fields() {
    for separator in [",", ";", "\t"] {
        for line_end in ["\n", "\r\n", "\r"] {
            for layout in [
                "a,b,c\n1,,\"x\"\n",
                "a,b,c\n1,,\"x\"",
                "\u{feff}a,b,c\n1,,\"x\"\n",
                "\na,b,c\n\n  \n1,,\"x\"\n\n ",
                "sep=,\na,b,c\n1,,\"x\"\n",
            ] {
                let source = layout.replace(',', separator).replace('\n', line_end);
                assert_reads(&source, TABLE);
            }
        }
    }
}

#[test]
fn empty_input_has_no_record() {
    assert_reads("", &[]);
    assert_reads("\n\n", &[]);
}

#[test]
fn quotes_hold_separators_and_line_breaks() {
    assert_reads(
        "\"a;b;c\",\"1\n\n\"\"2\"\"\"\n",
        &[&["\"a;b;c\"", "\"1\n\n\"\"2\"\"\""]],
    );
    assert_reads("a, \"b, c\"\n", &[&["a", " \"b, c\""]]);
}

#[test]
fn ragged_rows_and_stray_quotes_read_as_in_a_spreadsheet() {
    assert_reads(
        "a,b,c\n12\" disc,\"big\" one\n,\nx\n",
        &[
            &["a", "b", "c"],
            &["12\" disc", "\"big\" one"],
            &["", ""],
            &["x"],
        ],
    );
}

#[test]
fn titles_and_decimal_commas_do_not_mislead() {
    assert_reads(
        "Prices, May\nShop, north\n\nitem;price\ntea;3,50\nbun;1,20\n",
        &[
            &["Prices, May"],
            &["Shop, north"],
            &["item", "price"],
            &["tea", "3,50"],
            &["bun", "1,20"],
        ],
    );
    assert_reads(
        "id,tags\n1,a;b;c\n2,d;e;f\n",
        &[&["id", "tags"], &["1", "a;b;c"], &["2", "d;e;f"]],
    );
    assert_reads("note\nhot; wet\n", &[&["note"], &["hot; wet"]]);
}

#[test]
fn likely_separator_is_taken_with_a_warning() {
    let (records, messages) = read(&[], "tea;3,50\nbun;1,20\n");
    assert_eq!(records, [["tea", "3,50"], ["bun", "1,20"]]);
    assert!(messages.contains("--set separator=';'"), "{messages}");
}

#[test]
fn ambiguous_separator_must_be_set() {
    let source = "a,b;c\nd,e;f\n";
    let message = Sandbox::bundled("csv").refuses(source);
    assert!(message.contains("--set separator=';'"), "{message}");

    let with = |setting| read(&["--set", setting], source).0;
    assert_eq!(with("separator=;"), [["a,b", "c"], ["d,e", "f"]]);
    assert_eq!(with("separator=,"), [["a", "b;c"], ["d", "e;f"]]);
    assert_eq!(with("separator=\\t"), [["a,b;c"], ["d,e;f"]]);
}

#[test]
fn other_separators_are_refused() {
    let message = Sandbox::bundled("csv").refuses("sep=|\na|b\n");
    assert!(message.contains("must be a comma"), "{message}");
}

#[test]
fn unclosed_quote_is_an_error_where_it_opens() {
    for source in [
        "a,b\n1,\"x\n2,y\n",
        "a;b\n1;\"x\"\"",
        "a,b\n1,\"x\n2,\"y\"\n",
    ] {
        let message = Sandbox::bundled("csv").refuses(source);
        assert!(message.contains("not closed"), "{message}");
        assert!(message.contains(":2:3"), "{message}");
    }
}
