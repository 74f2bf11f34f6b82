//! `yaxx annotate`: add attributes of one's own to a document.

use std::path::PathBuf;

use super::console::{self, Outcome, Status};
use super::inputs::SourceFile;
use super::options::OutputArgs;
use crate::Diagnostic;
use crate::query::{Annotation, Binding, Editable, Flattened, write};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The document; - is standard input
    #[arg(value_name = "XML")]
    document: PathBuf,
    /// The elements to annotate, as for `yaxx query`
    xpath: String,
    /// An attribute, and the XPath that gives its value at each element
    #[arg(value_name = "NAME=EXPR", required = true)]
    attributes: Vec<String>,
    /// The attributes' namespace, such as my=urn:example
    #[arg(short, long, value_name = "PREFIX=URI", value_parser = binding)]
    namespace: Binding,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let source = SourceFile(args.document.clone());
    let destination = args.output.open([&args.document])?;
    let mut warnings = Vec::new();
    let mut document = Editable::read(&source.read()?, &mut warnings)
        .map_err(|problem| source.trouble()(std::io::Error::other(problem)))?;
    let annotation = Annotation {
        xpath: &args.xpath,
        namespace: &args.namespace,
        attributes: &args.attributes,
    };
    if annotation.apply(&mut document)? == 0 {
        warnings.push(Diagnostic::warning(
            "the XPath selects nothing, so nothing is annotated",
        ));
    }
    console::show(&warnings);
    let document = Flattened::new(&document)?;
    destination.fill(|out| write::document(&document, out))?;
    Ok(Status::Success)
}

fn binding(text: &str) -> Result<Binding, &'static str> {
    let (prefix, uri) = text
        .split_once('=')
        .ok_or("give a prefix too, as in my=urn:example")?;
    Ok(Binding::new(prefix, uri))
}
