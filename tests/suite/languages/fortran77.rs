//! Fixed-form FORTRAN 77: its layout, its unreserved words and its blocks.

use crate::support::Sandbox;

fn fortran() -> Sandbox {
    Sandbox::bundled("fortran77")
}

/// A main program of these statements. Leading digits are a label.
fn program(statements: &[&str]) -> String {
    let lines = statements.iter().chain(&["END"]).map(|statement| {
        let code = statement.trim_start_matches(|c: char| c.is_ascii_digit());
        format!("{:6}{code}\n", &statement[..statement.len() - code.len()])
    });
    lines.collect()
}

#[track_caller]
fn assert_holds(source: &str, part: &str) {
    let tree = fortran().shaped("compact", source);
    assert!(tree.contains(part), "no {part} in {tree}");
}

#[test]
fn blanks_mean_nothing_and_no_word_is_reserved() {
    assert_holds(&program(&["DO 10 I = 1.5"]), "NAME:DO 10 I");
    assert_holds(&program(&["DO10I=1,5", "10CONTINUE"]), "do_control(NAME:I");
    assert_holds(&program(&["G O T O 1 0"]), "GO_TO:G O T O");
    assert_holds(&program(&["if(if.eq.1)then=1"]), "NAME:then");
    assert_holds(&program(&["REAL*8 D1, H"]), "NAME:D1");
}

#[test]
fn a_token_goes_on_past_a_sequence_field_and_a_comment() {
    let rest = "SEQ-0010\r\nC note\r\n     1";
    let source = format!("{:>72}{rest}CD\r\n      END", "X = AB");
    assert_holds(&source, &format!("NAME:AB{rest}CD"));
    let source = format!("{:>72}{rest}'s'\r\n      END", "X = 'it'");
    assert_holds(&source, &format!("CHARACTER_CONSTANT:'it'{rest}'s'"));
}

#[test]
fn margins_and_comments_are_skipped() {
    assert_holds("     0STOP 1\n\tEND\n", "STOP:STOP");
    assert_holds("\tX = 1 +\n\t1 2\n\tEND\n", "INTEGER_CONSTANT:2");
    assert_holds(&program(&["X = '!' ! why"]), "[comment:! why]");
}

#[test]
fn a_hollerith_constant_holds_any_characters() {
    assert_holds(&program(&["CALL F(3H)'!)"]), "HOLLERITH_CONSTANT:3H)'!");
    assert_holds(&program(&["1FORMAT(1X2HA),I5)"]), "HOLLERITH_CONSTANT:2HA)");
}

#[test]
fn loops_that_share_a_label_both_end_at_it() {
    let source = program(&["DO 1 I=1,2", "DO 1 J=1,2", "1X=0", "Y=0"]);
    let run = fortran().convert(&[], source, 0);
    assert_eq!(run.count("do_loop"), 2);
    let tree = run.outline();
    assert!(tree.find("NAME:X").unwrap() < tree.find("END_OF_LOOP").unwrap());
    assert!(tree.rfind("END_OF_LOOP").unwrap() < tree.find("NAME:Y").unwrap());
}

#[test]
fn declarations_tell_statement_functions_from_assignments() {
    let source = program(&["REAL A(2)", "F(I)=1", "A(I)=1"]);
    let run = fortran().convert(&[], source, 0);
    assert_eq!(run.count("statement_function_statement"), 1);
    assert_eq!(run.count("assignment_statement"), 1);
}

#[test]
fn each_unit_is_one_element() {
    let run = fortran().convert(&[], include_str!("../../../samples/primes.f"), 0);
    assert_eq!(run.count("program_unit"), 2);
    assert_eq!(run.count("block_if"), 1);
}

#[test]
fn an_interface_is_no_program_unit() {
    let interface = ["INTERFACE", "REAL FUNCTION F(X)", "END", "END INTERFACE"];
    let source = program(&[&interface[..], &["A(1:2,1) = (/ 1, 2 /)"]].concat());
    let run = fortran().convert(&[], source, 0);
    assert_eq!(run.count("program_unit"), 1);
    assert_eq!(run.count("array_section"), 1);
}

#[test]
fn broken_programs_are_refused() {
    let broken: [&[&str]; 10] = [
        &["X = (1 + 2"],
        &["X = 'open"],
        &["X = A .LT. B .LT. C"],
        &["IF (X) THEN"],
        &["ELSE"],
        &["DO 10 I = 1, 5", "20CONTINUE"],
        &["DO 10 I = 1, 5", "IF (X) THEN", "10CONTINUE", "END IF"],
        &["X = 1", "INTEGER I"],
        &["1FORMAT (K5)"],
        &["0CONTINUE"],
    ];
    for statements in broken {
        fortran().refuses(program(statements));
    }
    fortran().refuses("      X = 1\n");
    assert!(fortran().refuses("program p\nend\n").contains("free-form"));
}

#[test]
fn a_zero_in_column_6_is_no_part_of_a_token() {
    for margin in ["     0", "10   0"] {
        let source = format!("{margin}X=1\n     0CONTINUE\n     0END\n");
        for token in ["NAME:X)", "CONTINUE:CONTINUE", "END:END"] {
            assert_holds(&source, token);
        }
    }
}

#[test]
fn loops_nest_to_any_depth() {
    let statements = [&["DO 10 I = 1, 2"; 1000][..], &["10CONTINUE"]].concat();
    let run = fortran().convert(&[], program(&statements), 0);
    assert_eq!(run.count("do_control"), 1000);
}
