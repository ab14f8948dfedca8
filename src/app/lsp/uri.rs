//! `file:` URIs and paths.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// Some clients leave characters such as `[` in a URI, which our types refuse. This holds the
/// client's spelling of each URI that had to be mended, as it knows its files by those.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    /// Mends the URIs in what a client has sent.
    pub fn mend(&mut self, value: &mut Value) {
        const NOT_ALLOWED: &AsciiSet = &ESCAPED.remove(b'%');
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.mend(item)),
            Value::Object(fields) => {
                for (name, field) in fields {
                    match (name.as_str(), field) {
                        ("uri" | "rootUri", Value::String(uri)) if uri.parse::<Uri>().is_err() => {
                            let mended = utf8_percent_encode(uri, NOT_ALLOWED).to_string();
                            self.0.insert(mended.clone(), std::mem::replace(uri, mended));
                        }
                        (_, field) => self.mend(field),
                    }
                }
            }
            _ => {}
        }
    }

    /// Puts the client's spellings back, in what is to be sent.
    pub fn restore(&self, value: &mut Value) {
        let spelt = |uri: String| self.0.get(&uri).cloned().unwrap_or(uri);
        match value {
            _ if self.0.is_empty() => {}
            Value::String(text) => *text = spelt(std::mem::take(text)),
            Value::Array(items) => items.iter_mut().for_each(|item| self.restore(item)),
            Value::Object(fields) => {
                *fields =
                    std::mem::take(fields).into_iter().map(|(key, it)| (spelt(key), it)).collect();
                fields.values_mut().for_each(|field| self.restore(field));
            }
            _ => {}
        }
    }
}

/// `None` for a buffer that is no file.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.as_str().strip_prefix("file:")?).decode_utf8().ok()?;
    let local = rest
        .strip_prefix("//localhost")
        .or(rest.strip_prefix("//"))
        .filter(|it| it.starts_with('/'));
    let path = local.unwrap_or(&rest);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(if has_drive { path.trim_start_matches('/') } else { path }.into())
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let path = tidied(path).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

/// The same for every path to one file, even one that has not been saved.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| tidied(path))
}

fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}
