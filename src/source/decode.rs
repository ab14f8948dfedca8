//! Bytes to text, in the encodings that people's editors and shells write.

use encoding_rs::{EUC_KR, Encoding};

/// Bytes that are not text in any encoding that we read.
#[derive(Debug)]
pub struct Undecodable {
    /// The best reading, for showing where the trouble is.
    pub text: String,
    pub offset: usize,
}

/// Reads UTF-8, UTF-16 that has a byte-order mark, or CP949. The mark is dropped.
pub fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    let (text, damaged) = if let Some((encoding, mark)) = Encoding::for_bom(&bytes) {
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        (text.into_owned(), damaged)
    } else {
        match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            // encoding_rs's EUC-KR is the whole of CP949.
            Err(error) => {
                match EUC_KR.decode_without_bom_handling_and_without_replacement(error.as_bytes()) {
                    Some(text) => (text.into_owned(), false),
                    None => (String::from_utf8_lossy(error.as_bytes()).into_owned(), true),
                }
            }
        }
    };
    let damage = if damaged { text.find(char::REPLACEMENT_CHARACTER) } else { None };
    match text.find('\0').or(damage) {
        Some(offset) => Err(Undecodable { text, offset }),
        None => Ok(text),
    }
}
