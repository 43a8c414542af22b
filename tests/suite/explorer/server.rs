//! `plytree explore`, as a browser or another site would reach it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Child;

use super::*;
use crate::support::*;

struct Served {
    child: Child,
    host: String,
    token: String,
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Served {
    fn start(folder: &Folder, flags: &str) -> Self {
        let mut child = folder.command(&format!("explore --no-open {flags}")).spawn().unwrap();
        let first_line =
            BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = first_line.split('/').collect::<Vec<_>>()[..] else {
            panic!("{first_line} is no address");
        };
        Self { child, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status and the whole response. `head` may have `HOST` and `TOKEN` in it.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .write_all(format!("{}\r\n\r\n{body}", head.replace('\n', "\r\n")).as_bytes())
            .unwrap();
        let mut response = String::new();
        // A server that refuses early may reset the connection after its response.
        drop(stream.read_to_string(&mut response));
        (response[9..12].parse().unwrap(), response)
    }

    fn ask(&self, question: Value) -> Value {
        let body = question.to_string();
        let head = format!("POST /TOKEN/ask HTTP/1.1\nHost: HOST\nContent-Length: {}", body.len());
        let (_, response) = self.send(&head, &body);
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

#[test]
fn it_answers_only_its_own_host_origin_and_token() {
    let folder = Folder::new();
    let served = Served::start(&folder, "");
    let port = served.host.strip_prefix("127.0.0.1:").unwrap();
    let hello = "POST /TOKEN/ask HTTP/1.1\nContent-Length: 7";

    for (head, status) in [
        (format!("{hello}\nHost: HOST\nOrigin: http://HOST"), 200),
        (format!("{hello}\nHost: localhost:{port}"), 200),
        (format!("{hello}\nHost: elsewhere.example:{port}"), 403),
        (format!("{hello}\nHost: 127.0.0.1"), 403),
        (format!("{hello}\nHost: HOST\nOrigin: http://elsewhere.example"), 403),
        (format!("{hello}\nHost: HOST\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{hello}\nHost: HOST\nOrigin: null"), 403),
        (format!("{}\nHost: HOST", hello.replace("TOKEN", &"0".repeat(32))), 403),
        (format!("{}\nHost: HOST", hello.replace("/TOKEN", "")), 403),
    ] {
        assert_eq!(served.send(&head, "\"hello\"").0, status, "{head}");
    }
    assert_ne!(served.token, Served::start(&folder, "").token);
}

#[test]
fn it_serves_the_pages_files_and_no_others() {
    let folder = Folder::new();
    folder.write("secret.js", "");
    let served = Served::start(&folder, "");
    let get = |path: &str| served.send(&format!("GET /TOKEN/{path} HTTP/1.1\nHost: HOST"), "");

    assert_has(&get("").1, "content-security-policy: default-src 'self'");
    for part in ["app", "viewer"] {
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/page").join(part).read_dir();
        let names = files.unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        for name in names.filter(|name| !name.ends_with(".ts")) {
            assert_eq!(get(&format!("{part}/{name}")).0, 200, "{name}");
        }
    }
    for path in ["secret.js", "../secret.js", "app/../../secret.js"] {
        assert_eq!(get(path).0, 404);
    }
}

#[test]
fn a_large_or_stalled_request_holds_up_no_other() {
    let folder = Folder::new();
    let served = Served::start(&folder, "");
    let mut stalled = TcpStream::connect(&served.host).unwrap();
    stalled.write_all(b"GET /").unwrap();

    let huge = "POST /TOKEN/ask HTTP/1.1\nHost: HOST\nContent-Length: 99999999999";
    assert_eq!(served.send(huge, "").0, 413);
    let long_head = format!("GET /TOKEN/ HTTP/1.1\nHost: HOST\nFiller: {}", "x".repeat(40_000));
    assert_eq!(served.send(&long_head, "").0, 431);
    assert_eq!(served.ask(json!("hello"))["game"], "chess");
}

#[test]
fn the_common_flags_reach_the_page() {
    let folder = Folder::new();
    folder.run("tablebase build --game tictactoe --out small.tb", "");
    let flags = "--tablebase small.tb --moves 'b2 a2' --strategy perfect --depth 4 --seed 7";
    let served = Served::start(&folder, flags);

    let greeting = served.ask(json!("hello"));
    let opening = ["game", "moves", "strategies"].map(|key| greeting[key].clone());
    assert_eq!(json!(opening), json!(["tictactoe", "b2 a2", ["perfect"]]));
    assert_eq!([&greeting["fields"]["depth"], &greeting["fields"]["seed"]], ["4", "7"]);

    let lines = json!([["b2", "a2"]]);
    let opened = served.ask(json!({ "open": { "setup": setup("tictactoe"), "lines": lines } }));
    let moves = opened["nodes"][0]["moves"].as_array().unwrap();
    let draws = moves.iter().filter(|it| it["truth"]["result"] != "win").map(|it| &it["text"]);
    assert_eq!(Vec::from_iter(draws), ["c2"]);
}

#[test]
fn bad_flags_are_refused_before_it_listens() {
    let folder = Folder::new();
    let served = Served::start(&folder, "");
    let taken = served.host.replace("127.0.0.1:", "--port ");
    for (flags, cause) in [
        ("--strategy pvz", "pvs"),
        ("--weights materiel=1", "material"),
        ("--time 5m", "60 seconds"),
        (&taken, "cannot listen on port"),
    ] {
        let output = folder.run(&format!("explore --no-open {flags}"), "");
        assert_eq!((output.status, output.out.as_str()), (1, ""));
        assert_has(&output.err, cause);
    }
}
