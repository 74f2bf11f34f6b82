pub(crate) fn dtd(
    _: &crate::grammar::Grammar,
    _: crate::tree::Shape,
) -> Result<String, crate::diagnostic::Diagnostic> {
    Ok(String::new())
}
