//! What the server waits for: the client's messages, and the ends of scripts' runs.

use std::io;
use std::sync::mpsc::Sender;

use lsp_server::Message;

pub enum Event {
    Message(Message),
    /// A script's run has ended.
    Ran,
    /// The client has closed its end, or has sent something that is no message.
    InputEnded,
}

pub fn start_reading(events: Sender<Event>) -> io::Result<()> {
    let read_all = move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = Message::read(&mut input) {
            if events.send(Event::Message(message)).is_err() {
                return;
            }
        }
        let _ = events.send(Event::InputEnded);
    };
    std::thread::Builder::new().spawn(read_all).map(drop)
}
