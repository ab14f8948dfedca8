//! Bytes to text and back, in the encodings that people's editors and shells write.

use chardetng::EncodingDetector;
use encoding_rs::{EUC_KR, Encoding, UTF_8};
#[cfg(feature = "cli")]
use encoding_rs::{UTF_16BE, UTF_16LE};

/// Bytes that are not text in any encoding that we read.
#[derive(Debug)]
pub struct Undecodable {
    /// The best reading, for showing where the trouble is.
    pub text: String,
    pub offset: usize,
}

/// Reads UTF-8, UTF-16 that has a byte-order mark, or CP949. The mark is dropped.
pub fn decode(bytes: Vec<u8>) -> Result<String, Undecodable> {
    let (text, _, is_damaged) = unmarked_encoding(&bytes).decode(&bytes);
    let text = text.into_owned();
    let damage = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged);
    match text.find('\0').or(damage) {
        Some(offset) => Err(Undecodable { text, offset }),
        None => Ok(text),
    }
}

/// The web's EUC-KR is the whole of CP949. Any other guess is taken for damaged UTF-8, since every
/// file is valid in some Western encoding.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, after trying thirty other encodings on every byte.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    let guess = detector.guess(Some(b"kr"), true);
    // Where nothing fits, it names the Korean default.
    let (_, is_damaged) = guess.decode_without_bom_handling(bytes);
    if guess == EUC_KR && !is_damaged { EUC_KR } else { UTF_8 }
}

/// `text` in the encoding of `original`. Nothing, unless it would be read as `text` again: some
/// CP949 is also valid UTF-8.
#[cfg(feature = "cli")]
pub fn encode_like(original: &[u8], text: &str) -> Option<Vec<u8>> {
    let (encoding, mark_length) =
        Encoding::for_bom(original).unwrap_or_else(|| (unmarked_encoding(original), 0));
    let mut bytes = original[..mark_length].to_vec();
    // The library writes no UTF-16.
    match encoding {
        _ if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend_from_slice(&encoding.encode(text).0),
    }
    decode(bytes.clone()).is_ok_and(|read| read == text).then_some(bytes)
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

    #[test]
    fn damaged_utf8_is_marked_where_the_damage_is() {
        let bytes = ["print “높이” ".as_bytes(), b"\xff"].concat();
        assert_eq!(decode(bytes).map_err(|it| it.offset), Err("print “높이” ".len()));
    }

    #[test]
    fn cp949_is_known_by_any_one_syllable_or_arrow() {
        for c in ('가'..='힣').chain("←↖↑↗→↘↓↙漢ㅋ".chars()) {
            for text in
                [format!("# {c}\nprint 1"), format!("move {c} 3"), format!("let a{c}{c} = 1")]
            {
                let bytes = EUC_KR.encode(&text).0.into_owned();
                if str::from_utf8(&bytes).is_err() {
                    assert_eq!(decode(bytes).ok(), Some(text));
                }
            }
        }
    }
}
