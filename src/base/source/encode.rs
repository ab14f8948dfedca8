//! Text back to bytes, in the encoding that it came in.

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE};

use super::decode;

/// Those that [`decode()`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16LittleEndian,
    Utf16BigEndian,
    Cp949,
}

impl Encoding {
    /// The one that `bytes` are read in, if they can be read at all.
    pub fn of(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            Some((encoding, _)) if encoding == UTF_16LE => Self::Utf16LittleEndian,
            Some((encoding, _)) if encoding == UTF_16BE => Self::Utf16BigEndian,
            Some(_) => Self::Utf8WithMark,
            None if str::from_utf8(bytes).is_ok() => Self::Utf8,
            None => Self::Cp949,
        }
    }

    /// Nothing, unless the bytes would be read as `text` again. Some CP949 is also valid UTF-8.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let marked_units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let bytes: Vec<u8> = match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => ["\u{feff}", text].concat().into(),
            Self::Utf16LittleEndian => marked_units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => marked_units().flat_map(u16::to_be_bytes).collect(),
            Self::Cp949 => EUC_KR.encode(text).0.into_owned(),
        };
        decode(bytes.clone()).is_ok_and(|read| read == text).then_some(bytes)
    }
}
