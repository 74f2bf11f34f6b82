//! Short forms of a document, for tests to compare.

use quick_xml::events::Event;

/// The document as `sum(NUM:1 + NUM:2 [comment:/**/] NUM:?)`. White space is left out, a
/// character token is its text, and a missing token has `?` for text. The tags of an element
/// that is not shown are passed over, so its content counts as its parent's.
pub fn outline(xml: &str, is_shown: impl Fn(&str) -> bool) -> String {
    let mut outline = String::new();
    // The element just opened, while it may still prove a leaf, and its text.
    let mut leaf: Option<(Element, String)> = None;
    let add = |outline: &mut String, piece: &str| {
        if !piece.is_empty() && !outline.is_empty() && !outline.ends_with('(') {
            outline.push(' ');
        }
        outline.push_str(piece);
    };
    for piece in pieces(xml) {
        match piece {
            Piece::Open(element) if is_shown(&element.name) => {
                if let Some((parent, _)) = leaf.replace((element, String::new())) {
                    add(&mut outline, &format!("{}(", parent.name));
                }
            }
            Piece::Close(name) if is_shown(&name) => match leaf.take() {
                Some((element, text)) => add(&mut outline, &show_leaf(&element, text)),
                None => outline.push(')'),
            },
            Piece::Text(piece) => leaf.iter_mut().for_each(|(_, text)| *text += &piece),
            _ => {}
        }
    }
    outline
}

/// The source, with each element that has one of these names written as `«NAME:text»`.
pub fn marked(xml: &str, names: &[String]) -> String {
    let show = |piece| match piece {
        Piece::Open(Element { name, .. }) if names.contains(&name) => format!("«{name}:"),
        Piece::Close(name) if names.contains(&name) => "»".to_owned(),
        Piece::Text(text) => text,
        _ => String::new(),
    };
    pieces(xml).into_iter().map(show).collect()
}

/// How many syntax elements have this name.
pub fn count(xml: &str, name: &str) -> usize {
    let tags = xml.split("<yaxx:").skip(1);
    tags.filter_map(|tag| tag.strip_prefix(name))
        .filter(|rest| rest.starts_with(['>', ' ', '/']))
        .count()
}

enum Piece {
    Open(Element),
    Text(String),
    Close(String),
}

struct Element {
    /// Without `yaxx:`. Skipped text is named by its kind, such as `comment`.
    name: String,
    is_skipped: bool,
    is_missing: bool,
}

/// The tags and the text of the root element, in order.
fn pieces(xml: &str) -> Vec<Piece> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut pieces = Vec::new();
    let mut open = Vec::new();
    loop {
        pieces.push(match reader.read_event().unwrap() {
            Event::Start(tag) => {
                let attribute = |name| {
                    let found = tag.try_get_attribute(name).unwrap();
                    found.map(|found| found.value.to_string())
                };
                let is_skipped = tag.name().as_ref() == "src:skip";
                let name = if is_skipped {
                    attribute("kind").unwrap_or("skip".into())
                } else {
                    tag.name().as_ref().trim_start_matches("yaxx:").to_owned()
                };
                open.push(name.clone());
                Piece::Open(Element {
                    name,
                    is_skipped,
                    is_missing: attribute("src:missing").is_some(),
                })
            }
            Event::End(_) => Piece::Close(open.pop().unwrap()),
            Event::Text(text) if !open.is_empty() => Piece::Text(String::from(&*text)),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                Piece::Text(quick_xml::escape::unescape(&reference).unwrap().into())
            }
            Event::Eof => return pieces,
            _ => continue,
        });
    }
}

fn show_leaf(element: &Element, text: String) -> String {
    let name = &element.name;
    let code = name
        .strip_prefix("CHAR")
        .and_then(|code| code.parse::<u8>().ok());
    match (code.map(char::from), element.is_missing) {
        _ if name == "src:space" => String::new(),
        _ if element.is_skipped => format!("[{name}:{text}]"),
        (Some(character), true) => format!("{character}?"),
        (Some(_), false) => text,
        (None, true) => format!("{name}:?"),
        (None, false) if text.is_empty() => format!("{name}()"),
        (None, false) => format!("{name}:{text}"),
    }
}
