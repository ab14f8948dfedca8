//! Reading messages. The library's own reader ends at the first bad one, and ours goes on.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use super::Event;
use crate::base::budget::limits;

const LENGTH: &str = "content-length:";
const HEADER_BYTES: u64 = 1 << 16;

pub fn start_reading(events: Sender<Event>) -> io::Result<()> {
    let read_all = move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(event)) = read(&mut input) {
            if events.send(event).is_err() {
                return;
            }
        }
        let _ = events.send(Event::InputEnded);
    };
    std::thread::Builder::new().spawn(read_all).map(drop)
}

/// `None` at the end of the input.
fn read(input: &mut impl BufRead) -> io::Result<Option<Event>> {
    let malformed = |code, reason: String, id| Ok(Some(Event::Malformed { code, reason, id }));
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of a bad message may come before the header, on the same line.
        match line.rsplit_once(LENGTH) {
            Some((_, number)) => length = number.trim().parse::<usize>().ok(),
            None if has_header && line.trim().is_empty() => break,
            None => {}
        }
        has_header |= !line.trim().is_empty();
    }
    let Some(length) = length.filter(|&length| length <= 2 * limits::SOURCE_BYTES) else {
        let reason = "the message has no usable Content-Length".to_owned();
        return malformed(ErrorCode::ParseError, reason, Value::Null);
    };
    let mut body = Vec::new();
    input.take(length as u64).read_to_end(&mut body)?;
    let value: Value = match serde_json::from_slice(&body) {
        Ok(value) => value,
        Err(error) => {
            return malformed(
                ErrorCode::ParseError,
                format!("the message is not JSON: {error}"),
                Value::Null,
            );
        }
    };
    let id = value.get("id").cloned();
    let is_response = value.get("result").or(value.get("error")).is_some();
    match serde_json::from_value(value) {
        Ok(message @ Message::Request(_)) => Ok(Some(Event::Message(message))),
        Ok(message @ Message::Response(_)) if is_response => Ok(Some(Event::Message(message))),
        Ok(message @ Message::Notification(_)) if id.is_none() => Ok(Some(Event::Message(message))),
        _ => {
            let reason = "the message is no request, response or notification".to_owned();
            malformed(ErrorCode::InvalidRequest, reason, id.unwrap_or_default())
        }
    }
}

/// The library's responses cannot have a null `id`.
pub fn write_error(
    out: &mut dyn Write,
    id: &Value,
    code: ErrorCode,
    reason: &str,
) -> io::Result<()> {
    let error = json!({ "code": code as i32, "message": reason });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}
