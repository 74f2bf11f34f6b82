use super::*;

#[test]
fn the_byte_past_the_limit_is_refused() {
    let (mut out, piece) = (Capped::new(io::sink()), vec![0; MAX_BYTES / 256]);
    (0..256).for_each(|_| out.write_all(&piece).unwrap());
    assert!(
        write!(out, "!")
            .unwrap_err()
            .to_string()
            .contains("256 MiB")
    );
}
