//! Takes problems from the browser extension, on the loopback addresses only.
//!
//! The extension waits half a second and never retries, so each request is answered at once.
//! The small server crates read a whole body before they answer, and so cannot refuse a huge one.

use super::companion::Task;
use super::settings_file::MOST_BYTES;
use anyhow::{Context, Result};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// The extension posts to all of these.
pub const PORTS: [u16; 7] = [10043, 10045, 10042, 6174, 4244, 1327, 27121];
const HEAD_BYTES: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(5);

pub enum Arrival {
    Task(Box<Task>),
    Refused(String),
}

pub struct Listener {
    pub port: u16,
    pub arrivals: Receiver<Arrival>,
}

impl Listener {
    /// On the first of these ports that is free.
    pub fn start(ports: &[u16]) -> Result<Listener> {
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let socket = TcpListener::bind(&addresses[..])
            .with_context(|| format!("cannot listen on port {ports:?}; choose one with --port"))?;
        let port = socket.local_addr()?.port();
        let (sender, arrivals) = mpsc::channel();
        // A browser may take `localhost` to mean this one.
        for socket in [socket].into_iter().chain(TcpListener::bind((Ipv6Addr::LOCALHOST, port))) {
            let sender = sender.clone();
            thread::spawn(move || {
                for stream in socket.incoming().flatten() {
                    let sender = sender.clone();
                    let _ = thread::Builder::new()
                        .spawn(move || serve(stream, |it| drop(sender.send(it))));
                }
            });
        }
        Ok(Listener { port, arrivals })
    }
}

/// An HTTP status, and the reason in words.
struct Refusal(&'static str, String);

fn serve(mut stream: TcpStream, deliver: impl FnOnce(Arrival)) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    // Browsers open connections that they never use.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let (status, text, arrival) = match receive(&mut stream) {
        Ok(task) => ("200 OK", String::new(), Arrival::Task(task.into())),
        Err(Refusal(status, why)) => (status, why.clone(), Arrival::Refused(why)),
    };
    let reply = format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{text}",
        text.len()
    );
    let answered = stream.write_all(reply.as_bytes());
    deliver(arrival);
    // Closing with input unread would reset the connection, and lose the reply.
    answered.and_then(|()| stream.shutdown(Shutdown::Write))?;
    io::copy(&mut stream.take(16 * MOST_BYTES as u64), &mut io::sink()).map(drop)
}

fn receive(stream: &mut TcpStream) -> Result<Task, Refusal> {
    let bad = |why: &dyn std::fmt::Display| {
        Refusal("400 Bad Request", format!("not a problem from Competitive Companion: {why}"))
    };
    let mut bytes = Vec::new();
    let mut block = [0; 4096];
    let (start, size) = loop {
        let count = stream.read(&mut block).map_err(|error| bad(&error))?;
        bytes.extend(&block[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes).map_err(|error| bad(&error))? {
            httparse::Status::Complete(start) => {
                let size = admit(&request)?;
                if header(&request, "expect").is_some() {
                    let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                }
                break (start, size);
            }
            _ if count == 0 || bytes.len() > HEAD_BYTES => {
                return Err(bad(&"its headers do not end"));
            }
            _ => {}
        }
    };
    let missing = (start + size).saturating_sub(bytes.len());
    stream.take(missing as u64).read_to_end(&mut bytes).map_err(|error| bad(&error))?;
    serde_json::from_slice(&bytes[start..]).map_err(|error| bad(&error))
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
}

/// The size of the body, if the request may go on.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let is_page = |origin: &String| {
        origin == "null" || origin.starts_with("http:") || origin.starts_with("https:")
    };
    if let Some(origin) = header(request, "origin").filter(is_page) {
        return Err(Refusal(
            "403 Forbidden",
            format!("a web page ({origin}) may not import problems"),
        ));
    }
    if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "only POST is taken".to_owned()));
    }
    match header(request, "content-length").and_then(|size| size.parse::<u128>().ok()) {
        Some(size) if size <= MOST_BYTES as u128 => Ok(size as usize),
        Some(size) => Err(Refusal(
            "413 Content Too Large",
            format!("it has {size} bytes, and the limit is {} MiB", MOST_BYTES >> 20),
        )),
        None => Err(Refusal("411 Length Required", "it does not state its length".to_owned())),
    }
}
