//! Problems from Competitive Companion, over a loopback socket and from a file.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Background, Folder, eventually};

fn problem(name: &str, group: &str) -> Value {
    json!({
        "name": name, "group": group, "url": format!("https://contest.example/{group}"),
        "interactive": false, "timeLimit": 1500, "memoryLimit": 64,
        "tests": [{"input": "1 2\r\n", "output": "3\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 2},
    })
}

pub fn listen(folder: &Folder) -> (Background<'_>, u16) {
    let judge = Background::start(
        folder,
        folder.command(&["listen", "--port", "0", "--into", "in", "--language", "python"]),
    );
    eventually("it listens", || judge.stdout().ends_with('\n'));
    let port = judge.stdout().split([':', ' ']).find_map(|word| word.parse().ok()).unwrap();
    (judge, port)
}

pub fn exchange(port: u16, request: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// The status of the answer.
fn send(port: u16, request: &str) -> u16 {
    exchange(port, request).split(' ').nth(1).unwrap().parse().unwrap()
}

fn post(port: u16, headers: &str, body: impl ToString) -> u16 {
    let body = body.to_string();
    send(port, &format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()))
}

fn folders(folder: &Folder) -> Vec<String> {
    let mut names: Vec<_> = folder
        .path("in")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn each_problem_gets_its_own_safe_folder_and_a_second_click_loses_nothing() {
    let folder = Folder::new();
    let (judge, port) = listen(&folder);
    let clicks = std::cell::Cell::new(0);
    let click = |name, group| {
        assert_eq!(post(port, "Origin: moz-extension://id\r\n", problem(name, group)), 200);
        clicks.set(clicks.get() + 1);
        eventually("it is imported", || judge.stdout().matches("Next:").count() == clicks.get());
    };
    for (name, group) in
        [("A. Sum", "one"), ("A. Sum", "two"), ("../../Б. 和\x1b[2J", "one"), ("???", "one")]
    {
        click(name, group);
    }
    folder.write("in/A-Sum-two/solution.py", "mine");
    click("A. Sum", "two");
    assert_eq!(folders(&folder), ["A-Sum", "A-Sum-two", "problem", "Б-和-2J"]);
    assert_eq!(folder.read("in/A-Sum-two/solution.py"), "mine");
    assert!(!judge.end_with(Signal::INT).exits(130).stdout.contains('\x1b'));

    folder.write("sum.rs", "fn main() { print!(\"3\") }");
    folder
        .judge(&["sum.rs", "--cases", "in/A-Sum/cases"])
        .exits(0)
        .prints("A. Sum")
        .prints("of 1.5 s")
        .prints("of 64 MB");
}

#[test]
fn pages_and_bad_requests_are_refused_and_the_listener_goes_on() {
    let folder = Folder::new();
    let (judge, port) = listen(&folder);
    let mut stalled = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stalled.write_all(b"POST / HT").unwrap();
    for origin in ["https://page.example", "null", "https://page.example/a-extension://"] {
        assert_eq!(post(port, &format!("Origin: {origin}\r\n"), problem("Refused", "one")), 403);
    }
    assert_eq!(send(port, "\0\u{1} nonsense\r\n\r\n"), 400);
    assert_eq!(send(port, "POST / HTTP/1.1\r\nContent-Length: 67108865\r\n\r\n"), 413);
    post(port, "", "{\"name\": ");
    post(port, "", problem("Taken", "one"));
    eventually("all are dealt with", || {
        judge.stdout().contains("Next:") && judge.stderr().lines().count() >= 6
    });
    assert_eq!(folders(&folder), ["Taken"]);
    folder.judge(&["listen", "--port", &port.to_string()]).exits(2).complains("it is taken");
    judge
        .end_with(Signal::INT)
        .complains("limit of 64 MB")
        .complains("not a problem from Competitive Companion");
}

#[test]
fn interactive_and_file_problems_say_what_is_needed() {
    let mut payload = problem("Guess", "one");
    payload["interactive"] = true.into();
    payload["input"] = json!({"type": "file", "fileName": "guess.in"});
    let folder = Folder::new();
    folder
        .write("guess.json", payload.to_string())
        .write("other.json", problem("Other", "one").to_string());
    folder
        .judge(&["import", "guess.json"])
        .exits(0)
        .prints("judge helpers")
        .prints("guess.in")
        .prints("run `judge exec Guess`");
    folder
        .judge(&["import", "other.json", "--into", "Guess"])
        .exits(2)
        .complains("holds another problem");
}

#[test]
fn an_imported_conversation_is_not_given_to_the_interactor() {
    crate::require!("python3");
    let mut payload = problem("Guess", "one");
    payload["interactive"] = true.into();
    let folder = Folder::new();
    folder
        .write("guess.json", payload.to_string())
        .write("ask.py", "import sys\nint(open(sys.argv[1]).read())");
    folder.judge(&["import", "guess.json", "--language", "python"]).exits(0);
    folder
        .judge(&["Guess", "--interactor", "ask.py"])
        .exits(2)
        .complains("samples of the conversation");
}
