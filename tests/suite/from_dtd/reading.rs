//! Parameter entities, conditional sections, files and limits.

use super::{generate, generate_in};
use crate::support::Sandbox;

#[track_caller]
fn assert_refused(dtd: impl AsRef<[u8]>, expected: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("g.dtd", dtd);
    let run = sandbox.run(&["from-dtd", "g.dtd", "-o", "g"], "");
    assert_eq!(run.status, 2, "{}", run.stderr);
    assert!(run.stderr.contains(expected), "{}", run.stderr);
    assert!(!sandbox.path("g.y").exists());
}

#[test]
fn entities_and_sections_give_the_grammar_of_their_expansion() {
    let (plain, _) = generate("<!ELEMENT p:r (a, (b | c)*)> <!ELEMENT a EMPTY>", &[]);
    for dtd in [
        // In values, where no space is added, and in declarations.
        "<!ENTITY % prefix 'p:'> <!ENTITY % root '%prefix;r'> <!ENTITY % rest '(b | c)*'>
         <!ELEMENT%root;(a,%rest;)> <!ELEMENT a EMPTY>",
        // The first declaration wins.
        "<!ENTITY % m 'EMPTY'> <!ENTITY % m '%undeclared;'> <!ENTITY m 'ANY'>
         <!ELEMENT p:r (a, (b | c)*)> <!ELEMENT a %m;>",
        // Character references, and quotes that end nothing.
        r#"<!ENTITY % q '"'> <!ENTITY % later "&#37;bar; &#x63;">
           <!ENTITY % define "&#60;!ENTITY &#37; bar %q;|%q;>"> %define;
           <!ELEMENT p:r (a, (b %later;)*)> <!ELEMENT a EMPTY>"#,
        "<!ENTITY % on 'INCLUDE'> <!ENTITY % off ' IGNORE '>
         <![%on;[ <![ %off; [ <![INCLUDE[ ' %no; ]]> <!ELEMENT a ANY> ]]>
         <![INCLUDE[<!ELEMENT p:r (a, (b | c)*)>]]>]]> <!ELEMENT a EMPTY>",
        "\u{FEFF}<?xml version='1.0' encoding='UTF-8'?>\r\n<!-- %no; <!ELEMENT a ANY> --><?pi %no; >?>\r\n\
         <!ELEMENT p:r\r\n(a, (b | c)*)> <!ATTLIST a x CDATA '>%no;' y (u|v) #IMPLIED>\r\n\
         <!NOTATION n PUBLIC 'n>'> <!ENTITY i SYSTEM 'i' NDATA n> <!ELEMENT a EMPTY>",
    ] {
        let (sandbox, _) = generate(dtd, &[]);
        assert_eq!(sandbox.read("g.y"), plain.read("g.y"), "{dtd}");
    }
}

#[test]
fn a_file_is_relative_to_the_one_that_declares_it() {
    let sandbox = Sandbox::bundled("g.y");
    let absolute = sandbox.path("d/b.ent");
    sandbox.write(
        "d/main.dtd",
        format!(
            "<!ENTITY % unused SYSTEM 'https://example.invalid/unused.ent'>
             <!ENTITY % module PUBLIC '-//M//EN' 'sub%20folder/module.ent'> %module;
             <!ENTITY % model '(%names;)'> <!ELEMENT r %model;>
             <!ENTITY % b SYSTEM 'file://{}'> %b;",
            absolute.display()
        ),
    );
    let module = "<!ENTITY % names SYSTEM 'names.ent'> <!ELEMENT a EMPTY>";
    sandbox.write("d/sub folder/module.ent", module);
    sandbox.write("d/sub folder/names.ent", "<?xml encoding='UTF-8'?>a, b");
    sandbox.write("d/b.ent", "<!ELEMENT b EMPTY>");
    assert_eq!(generate_in(&sandbox, "d/main.dtd", &[]), "");
    sandbox.tree("<r><a/><b/></r>");
}

#[test]
fn a_dtd_may_be_in_another_encoding() {
    let utf16 = "\u{FEFF}<?xml encoding='UTF-16'?><!ELEMENT é EMPTY>".encode_utf16();
    for dtd in [
        utf16.flat_map(u16::to_be_bytes).collect(),
        b"<?xml encoding='ISO-8859-1'?><!ELEMENT \xE9 EMPTY>".to_vec(),
        b"<!-- caf\xE9 --><!ELEMENT \xC3\xA9 EMPTY>".to_vec(),
    ] {
        let sandbox = Sandbox::bundled("g.y");
        sandbox.write("g.dtd", dtd);
        generate_in(&sandbox, "g.dtd", &[]);
        sandbox.tree("<é/>");
    }
    assert_refused(b"<!ELEMENT caf\xE9 EMPTY>", "not UTF-8");
    assert_refused("<?xml encoding='runes'?>", "\"runes\", is unknown");
}

#[test]
fn a_general_entity_with_markup_gets_a_warning() {
    let (_, warnings) = generate("<!ENTITY t 'x'><!ENTITY e '<a/>'><!ELEMENT a ANY>", &[]);
    assert!(warnings.contains("&e; may hold elements"), "{warnings}");
    assert!(!warnings.contains("&t;"), "{warnings}");
}

#[test]
fn only_local_regular_files_are_read() {
    let using = |identifier| format!("<!ENTITY % part SYSTEM '{identifier}'> %part;");
    for remote in [
        "https://example.invalid/a",
        "file://example.invalid/a",
        "//example.invalid/a",
    ] {
        assert_refused(using(remote), &format!("%part; is at {remote}"));
    }
    assert_refused(using("absent.ent"), "cannot read absent.ent");
    assert_refused(using("."), "not a regular file");
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (dtd, expected) in [
        ("", "declares no element"),
        ("<!ELEMENT a (a)>", "no document is valid"),
        ("\n<!ELEMENT a (b, c | d)>", "g.dtd:2:19"),
        ("<!ELEMENT a (#PCDATA | b)>", "`)*` in mixed content"),
        ("<!ELEMENT a ()>", "expected an element's name or `(`"),
        ("<!ELEMENT a EMPTY", "found the end of the DTD"),
        ("<!ATTLIST a <!ELEMENT a EMPTY>", "expected `>`"),
        ("<!ELEMENT a %m;>", "%m; is not declared"),
        ("<!ENTITY % m '(,'><!ELEMENT a %m;>", "in the text of %m;"),
        ("<!ENTITY % m '&#xD800;'>", "a character reference"),
        ("<!ENTITY % m 'x>", "`'` is never closed"),
        ("<!-- x", "`<!--` is never closed"),
        ("<![INCLUDE[", "`<![` is never closed"),
        ("<![IGNORE[ <![IGNORE[ ]]>", "`<![` is never closed"),
        ("]]>", "expected a declaration"),
        ("<!DOCTYPE a []><a/>", "not a DTD file"),
    ] {
        assert_refused(dtd, expected);
    }
}

#[test]
fn recursion_is_refused() {
    assert_refused("<!ENTITY % me SYSTEM 'g.dtd'> %me;", "refers to itself");
    let mutual = "<!ENTITY % a '&#37;b;'> <!ENTITY % b '&#37;a;'> %a;";
    assert_refused(mutual, "%a; refers to itself");
}

#[test]
fn what_explodes_is_refused() {
    let chain = |length: usize, percent: &str, copies| {
        let link = |n: usize| {
            let value = format!("{percent}e{};", n - 1).repeat(copies);
            format!("<!ENTITY % e{n} '{value}'>")
        };
        let links: String = (1..=length).map(link).collect();
        format!("<!ENTITY % e0 '          '>{links}%e{length};")
    };
    assert_refused(chain(12, "%", 10), "more than 16 MiB");
    assert_refused(chain(12, "&#37;", 10), "more than 16 MiB");
    assert_refused(chain(100, "&#37;", 1), "more than 64 deep");
    let nested = format!("<!ELEMENT a {}", "(".repeat(100_000));
    assert_refused(nested, "more than 256 deep");
    let tail = ", (a | b)".repeat(40);
    let exponential = format!("<!ELEMENT r ((a | b)*, a{tail})>");
    assert_refused(exponential, "too large at the element r");
    let everywhere: String = (0..800).map(|n| format!("<!ELEMENT e{n} ANY>")).collect();
    assert_refused(everywhere, "automaton is too large");
    let wider: String = (0..4000).map(|n| format!("<!ELEMENT e{n} ANY>")).collect();
    assert_refused(wider, "too large at the element e374");
}

#[test]
fn too_many_files_are_refused() {
    let sandbox = Sandbox::new();
    let reference = |n| format!("<!ENTITY % e{n} SYSTEM 'empty'>%e{n};");
    sandbox.write("g.dtd", (0..10_000).map(reference).collect::<String>());
    sandbox.write("empty", "");
    let run = sandbox.run(&["from-dtd", "g.dtd", "-o", "g"], "");
    assert!(run.stderr.contains("only 10000 files"), "{}", run.stderr);
}
