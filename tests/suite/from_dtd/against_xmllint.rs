//! The pair as stock Bison and Flex compile it, and as yaxx runs it, against xmllint.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use xot::{Node, Xot};

use super::random_models::random_case;
use super::{BOOK, CASES, generate, generate_in, verdicts};
use crate::support::Sandbox;

const DAMAGED_COPIES: usize = 200;

#[test]
#[ignore = "needs bison, flex and cc"]
fn the_compiled_parser_accepts_what_the_dtd_allows() {
    for case in CASES {
        let (sandbox, _) = generate(case.dtd, &[]);
        compile(&sandbox);
        for (documents, status) in [(case.allowed, 0), (case.refused, 1)] {
            for document in documents {
                let run = sandbox.tool(&parser(&sandbox), &[], document);
                assert_eq!(run.status, status, "{document}\n{}", run.stderr);
            }
        }
    }
}

#[test]
#[ignore = "needs bison, flex and cc"]
fn random_models_have_no_conflicts_and_no_useless_rules() {
    let (dtd, documents, expected) = random_case();
    let (sandbox, _) = generate(&dtd, &[]);
    compile(&sandbox);
    for (document, is_allowed) in documents.iter().zip(expected).step_by(7) {
        let run = sandbox.tool(&parser(&sandbox), &[], document);
        assert_eq!(run.status == 0, is_allowed, "{document}\n{dtd}");
    }
}

#[test]
#[ignore = "needs bison, flex and cc"]
fn the_compiled_parser_takes_long_and_deep_documents() {
    let (sandbox, _) = generate(BOOK, &[]);
    compile(&sandbox);
    for document in [
        format!("<book><title/>{}</book>", "<chapter/>".repeat(100_000)),
        "<any>".repeat(100_000) + &"</any>".repeat(100_000),
        format!("<title>{}</title>", "x".repeat(20_000_000)),
    ] {
        let run = sandbox.tool(&parser(&sandbox), &[], document);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs bison, flex, cc, xmllint and fontconfig-config"]
fn fontconfig() {
    let documents = read_all("/usr/share/fontconfig/conf.avail", "conf");
    compare("/usr/share/xml/fontconfig/fonts.dtd", documents);
}

#[test]
#[ignore = "needs bison, flex, cc, xmllint and xkb-data"]
fn xkb() {
    let documents = read_all("/usr/share/X11/xkb/rules", "xml");
    compare("/usr/share/X11/xkb/rules/xkb.dtd", documents);
}

#[test]
#[ignore = "needs bison, flex, cc and xmllint"]
fn our_own_dtd() {
    let sandbox = Sandbox::bundled("ansic");
    let sources = read_all(in_project("samples"), "c");
    let tree = |source| sandbox.convert(&[], source, 0).text().to_owned();
    let dtd = in_project("dtd/ansic.dtd");
    compare(dtd.to_str().unwrap(), sources.iter().map(tree).collect());
}

#[test]
#[ignore = "needs bison, flex, cc, xmllint and docbook-xml"]
fn docbook() {
    let book = "<book><title>T</title><chapter><title>C <emphasis>e</emphasis></title>
        <para>See <literal>x</literal><footnote><para>F</para></footnote>.</para>
        <itemizedlist><listitem><para>I</para></listitem></itemizedlist>
        <sect1><title>S</title><screen>s</screen></sect1></chapter></book>";
    let documents = vec![book.to_owned()];
    compare(
        "/usr/share/xml/docbook/schema/dtd/4.5/docbookx.dtd",
        documents,
    );
}

/// All three must agree on the documents and on damaged copies of them.
fn compare(dtd: &str, mut documents: Vec<String>) {
    let sandbox = Sandbox::bundled("g.y");
    generate_in(&sandbox, dtd, &[]);
    compile(&sandbox);
    let real = documents.len();
    let mut rng = Rng::with_seed(8);
    for copy in 0..DAMAGED_COPIES {
        documents.push(damage(&documents[copy % real], &mut rng));
    }
    let by_yaxx = verdicts(&sandbox, &documents);
    for (number, document) in documents.iter().enumerate() {
        let file = format!("in/{number}");
        let complaints = structural_complaints(&sandbox, dtd, &file);
        let compiled = sandbox.tool(&parser(&sandbox), &[&file], "");
        assert_eq!(
            [compiled.status == 0, by_yaxx[number]],
            [complaints.is_empty(); 2],
            "{complaints:?}\n{}\n{document}",
            compiled.stderr
        );
    }
    let count = |verdicts: &[bool]| verdicts.iter().filter(|&&is_valid| is_valid).count();
    let (valid, still_valid) = (count(&by_yaxx[..real]), count(&by_yaxx[real..]));
    println!("{dtd}: {valid} of {real} are valid, and {still_valid} damaged copies");
    assert!(valid > 0 && (1..DAMAGED_COPIES).contains(&still_valid));
}

/// Any warning fails.
fn compile(sandbox: &Sandbox) {
    for (tool, args) in [
        ("bison", &["-Wall", "g.y"][..]),
        ("flex", &["g.l"]),
        (
            "cc",
            &["-Wall", "-Wextra", "-o", "g", "g.tab.c", "lex.yy.c"],
        ),
    ] {
        let run = sandbox.tool(tool, args, "");
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{tool}");
    }
}

fn parser(sandbox: &Sandbox) -> String {
    sandbox.path("g").display().to_string()
}

/// xmllint's errors, less those about attributes, which a renamed element takes with it.
fn structural_complaints(sandbox: &Sandbox, dtd: &str, file: &str) -> Vec<String> {
    let args = ["--noout", "--nonet", "--huge", "--dtdvalid", dtd, file];
    let run = sandbox.tool("xmllint", &args, "");
    assert!([0, 3].contains(&run.status), "{}", run.stderr);
    (run.stderr.lines())
        .filter(|line| line.contains("validity error") && !line.contains(" attribute "))
        .map(str::to_owned)
        .collect()
}

/// One change to an element below the root, if there is any.
fn damage(document: &str, rng: &mut Rng) -> String {
    // xot refuses a DOCTYPE.
    let after_doctype = (document.split_once("<!DOCTYPE"))
        .and_then(|(_, rest)| rest.split_once('>'))
        .map_or(document, |(_, rest)| rest);
    let mut xot = Xot::new();
    let top = xot.parse(after_doctype).unwrap();
    let is_element = |&node: &Node| xot.is_element(node);
    let elements: Vec<_> = xot.descendants(top).filter(is_element).collect();
    let Some(&victim) = rng.choice(&elements[1..]) else {
        return document.to_owned();
    };
    let is_outside = |&&node: &&Node| xot.ancestors(node).all(|above| above != victim);
    let others: Vec<_> = elements.iter().filter(is_outside).collect();
    let other = *others[rng.usize(..others.len())];
    let sibling = xot.following_siblings(victim).skip(1).find(is_element);
    match (rng.u8(..6), sibling) {
        (0, _) => {
            let copy = xot.clone_node(victim);
            xot.insert_after(victim, copy).unwrap();
        }
        (1, Some(sibling)) => xot.insert_after(sibling, victim).unwrap(),
        (2, _) => {
            let name = xot.element(other).unwrap().name();
            xot.element_mut(victim).unwrap().set_name(name);
        }
        (3, _) => xot.append(other, victim).unwrap(),
        (4, _) => (xot.append_text(victim, if rng.bool() { "x" } else { " " })).unwrap(),
        _ => xot.remove(victim).unwrap(),
    }
    xot.to_string(top).unwrap()
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// In the order of their names.
fn read_all(folder: impl AsRef<Path>, extension: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    let read = |path| fs::read_to_string(path).unwrap();
    paths.iter().map(read).collect()
}
