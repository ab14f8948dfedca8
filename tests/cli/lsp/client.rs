//! A client of the real server.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::harness::{Folder, command_in};

pub struct Client {
    pub folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    last_id: u32,
    /// The latest reports on each URI.
    published: HashMap<String, Value>,
}

impl Client {
    pub fn uninitialized() -> Self {
        let folder = Folder::new();
        let mut command = command_in(&folder.path(""));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { folder, server, output, last_id: 0, published: HashMap::new() }
    }

    pub fn new() -> Self {
        let mut client = Self::uninitialized();
        client.request("initialize", json!({"rootUri": client.uri(""), "capabilities": {}}));
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/");
        let escaped = |byte: u8| match byte {
            b' ' | 128.. => format!("%{byte:02X}"),
            _ => char::from(byte).into(),
        };
        format!("file:///{}", path.trim_start_matches('/').bytes().map(escaped).collect::<String>())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.split_whitespace().nth(1).unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.published
                .insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
        }
        message
    }

    pub fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|it| it.get("method").is_none()).unwrap()
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        let response = self.response();
        assert_eq!(response["id"], id);
        response
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "drip", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// The result of a request about a document, or else its error's message.
    pub fn ask(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(name)});
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or(&response["error"]["message"]).clone()
    }

    pub fn ask_at(&mut self, method: &str, name: &str, [line, character]: [u32; 2]) -> Value {
        self.ask(method, name, json!({"position": {"line": line, "character": character}}))
    }

    /// The reports once the server has caught up, and has at least `count`. A run's may come late.
    pub fn reports(&mut self, name: &str, count: usize) -> Vec<Value> {
        self.ask("documentSymbol", name, json!({}));
        let uri = self.uri(name);
        while self.published[&uri].as_array().unwrap().len() < count {
            self.receive();
        }
        self.published[&uri].as_array().unwrap().clone()
    }

    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn range([line, character, end_line, end]: [u32; 4]) -> Value {
    json!({"start": {"line": line, "character": character}, "end": {"line": end_line, "character": end}})
}

/// `text` after `edits`, each within one line.
pub fn edited(text: &str, edits: &Value) -> String {
    let mut lines: Vec<Vec<u16>> =
        text.split('\n').map(|line| line.encode_utf16().collect()).collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        let number = |end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
        let new = edit["newText"].as_str().unwrap().encode_utf16();
        lines[number("start", "line")]
            .splice(number("start", "character")..number("end", "character"), new);
    }
    lines.iter().map(|line| String::from_utf16(line).unwrap()).collect::<Vec<_>>().join("\n")
}
