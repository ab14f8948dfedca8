//! Taking in the bytes of a source.

use std::rc::Rc;

use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::{Source, Sources, Undecodable, decode};

pub fn admit(
    sources: &mut Sources,
    name: String,
    bytes: Vec<u8>,
) -> Result<Rc<Source>, Diagnostic> {
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(too_much_source().help(say!("{name} is larger than that by itself.", name)));
    }
    match decode(bytes) {
        Ok(text) => Ok(sources.add(name, text)),
        Err(Undecodable { text, offset }) => {
            let (length, label) = match text[offset..].starts_with('\0') {
                true => (
                    1,
                    say!("a zero byte, as in a binary file, or in UTF-16 with no byte-order mark"),
                ),
                false => (
                    char::REPLACEMENT_CHARACTER.len_utf8(),
                    say!("these bytes are neither UTF-8 nor CP949"),
                ),
            };
            let source = sources.add(name, text);
            Err(Diagnostic::error(Code::Encoding, say!("this file cannot be read as text"))
                .label(source.span(offset..offset + length), label)
                .help(say!("Save it as UTF-8.")))
        }
    }
}

pub fn too_much_source() -> Diagnostic {
    Diagnostic::error(Code::SourceLimit, say!("the source is larger than the limit of 256 MiB"))
}
