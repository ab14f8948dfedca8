//! Bytes to text, in the encodings that people's editors and shells write.

/// Bytes that are not text in any encoding that we read.
#[derive(Debug)]
pub struct Undecodable {
    /// The best reading, for showing where the trouble is.
    pub text: String,
    pub offset: usize,
}

/// Reads UTF-8, UTF-16 that has a byte-order mark, or CP949. The mark is dropped.
pub fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    let (text, damaged) = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => {
            (String::from_utf8_lossy(rest).into_owned(), str::from_utf8(rest).is_err())
        }
        _ => match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => match cp949(error.as_bytes()) {
                Some(text) => (text, false),
                None => (String::from_utf8_lossy(error.as_bytes()).into_owned(), true),
            },
        },
    };
    let damage = if damaged { text.find(char::REPLACEMENT_CHARACTER) } else { None };
    match text.find('\0').or(damage) {
        Some(offset) => Err(Undecodable { text, offset }),
        None => Ok(text),
    }
}

/// The text, and whether it is damaged.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    // Half a unit is damage. A leading surrogate at the very end is too, whatever came before it.
    const LONE_SURROGATE: u16 = 0xd800;
    let (pairs, half) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(half.first().map(|_| LONE_SURROGATE));
    let mut damaged = false;
    let characters = char::decode_utf16(units).inspect(|read| damaged |= read.is_err());
    let text = characters.map(|read| read.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    (text, damaged)
}

/// The web's EUC-KR is the whole of CP949.
#[cfg(not(all(feature = "playground", target_family = "wasm")))]
fn cp949(bytes: &[u8]) -> Option<String> {
    encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

/// The library links every encoding's tables, which would add a tenth to the page's download.
#[cfg(all(feature = "playground", target_family = "wasm"))]
#[wasm_bindgen::prelude::wasm_bindgen(inline_js = "export function cp949(bytes) {
    try { return new TextDecoder('euc-kr', { fatal: true }).decode(bytes); } catch {}
}")]
extern "C" {
    fn cp949(bytes: &[u8]) -> Option<String>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_that_is_cut_short_is_refused() {
        let whole = b"\xff\xfea\0\x3d\xd8\x00\xde";
        assert_eq!(decode(whole.to_vec()).ok().as_deref(), Some("a😀"));
        for length in 5..whole.len() {
            assert_eq!(decode(whole[..length].to_vec()).map_err(|it| it.offset), Err(1));
        }
    }
}
