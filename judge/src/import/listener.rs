//! Receives Competitive Companion's requests on the loopback address.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::common::files::{MEGABYTE, SizeLimit};

const LONGEST_HEAD: usize = 64 * 1024;
const SILENCE: Duration = Duration::from_secs(10);

pub struct Listener {
    pub port: u16,
    /// The body of each accepted request, which has been answered already, or why one was refused.
    pub requests: Receiver<Result<Vec<u8>, String>>,
}

struct Refusal {
    status: &'static str,
    reason: String,
}

impl Listener {
    pub fn open(port: u16) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let cause = if error.kind() == ErrorKind::AddrInUse { "it is taken, perhaps by another judge or an editor plugin".into() } else { error.to_string() };
            anyhow!("cannot listen on port {port}: {cause}. Close that, or use another of Companion's ports, as in --port 10043.")
        })?;
        let port = socket.local_addr()?.port();
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            for stream in socket.incoming().flatten() {
                let sender = sender.clone();
                // A client that stalls must not hold up the next: Companion gives up after 500 ms.
                let _ = thread::Builder::new()
                    .spawn(move || serve(stream, |request| drop(sender.send(request))));
            }
        });
        Ok(Self { port, requests })
    }
}

/// Errors in answering are ignored: they mean that the client has gone.
fn serve(mut stream: TcpStream, deliver: impl FnOnce(Result<Vec<u8>, String>)) {
    let _ = stream.set_read_timeout(Some(SILENCE));
    // Browsers open connections ahead of need, and close them unused.
    if !matches!(stream.peek(&mut [0]), Ok(1..)) {
        return;
    }
    let request = read_request(&mut stream);
    let (status, text) = request
        .as_ref()
        .map_or_else(|refusal| (refusal.status, refusal.reason.as_str()), |_| ("200 OK", ""));
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
    deliver(request.map_err(|refusal| refusal.reason));
    // Closing with data unread would reset the connection, and the client would lose the answer.
    let _ =
        io::copy(&mut stream.take(2 * SizeLimit::REQUEST.megabytes * MEGABYTE), &mut io::sink());
}

fn read_request(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let refuse = |status, reason: &str| Refusal { status, reason: reason.into() };
    let malformed = || refuse("400 Bad Request", "it is not a complete HTTP request");
    let mut received = Vec::new();
    loop {
        let mut chunk = [0; 8192];
        let length = stream
            .read(&mut chunk)
            .ok()
            .filter(|&length| length > 0 && received.len() < LONGEST_HEAD)
            .ok_or_else(malformed)?;
        received.extend_from_slice(&chunk[..length]);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(head) = request.parse(&received).map_err(|_| malformed())?
        else {
            continue;
        };
        let header = |name: &'static str| {
            request
                .headers
                .iter()
                .filter(move |it| it.name.eq_ignore_ascii_case(name))
                .map(|it| String::from_utf8_lossy(it.value))
        };

        // Any page can post to localhost, but the browser then names the page, or `null`.
        if !header("origin").all(|origin| {
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
        }) {
            return Err(refuse("403 Forbidden", "it came from a web page, not from the extension"));
        }
        if request.method != Some("POST") {
            return Err(refuse(
                "405 Method Not Allowed",
                "only POST requests from Competitive Companion are taken",
            ));
        }
        let length: u64 = header("content-length")
            .next()
            .and_then(|length| length.trim().parse().ok())
            .ok_or_else(|| refuse("411 Length Required", "it has no Content-Length"))?;
        SizeLimit::REQUEST
            .check("it", length)
            .map_err(|error| refuse("413 Content Too Large", &error.to_string()))?;
        if header("expect").any(|expectation| expectation.eq_ignore_ascii_case("100-continue")) {
            stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(|_| malformed())?;
        }
        let mut body = Vec::new();
        let read = received[head..].chain(stream).take(length).read_to_end(&mut body);
        return if read.is_ok_and(|read| read as u64 == length) {
            Ok(body)
        } else {
            Err(malformed())
        };
    }
}
