//! The page over HTTP, for this machine's owner alone.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, Response, StatusCode, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::timeout;

use super::limits;
use crate::lab::{VIEWER, page_files};
use crate::search::Control;
use crate::{Error, Result};

const MOST_CONNECTIONS: usize = 64;
const HEAD_BYTES: usize = 16 << 10;
/// The longest that a connection stays open. Each carries one request.
const CONNECTION_TIME: Duration = Duration::from_secs(20);
/// The time between looks at the control.
const LOOK_PERIOD: Duration = Duration::from_millis(25);

const INDEX: &str = include_str!("../page/index.html");
static APP: &[(&str, &str)] = page_files!("app":
    "address.js", "best-lines.js", "changes.js", "counters.js", "difference.js", "engine.js",
    "explore.js", "fields.js", "game-form.js", "grading.js", "lazy-tree.js", "main.js", "outline.js",
    "play.js", "position-panel.js", "prune.js", "random-tree.js", "refusal.js", "replay.js",
    "search-pane.js", "strategy-field.js", "style.css", "watch.js", "wording.js",
);

const SAFE_HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    // Any other policy would either send the token abroad or blank the origin.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// Serves the page on 127.0.0.1. It answers only a request that has its own host, no other origin,
/// and the random token in its [address](Self::address).
///
/// ```no_run
/// use plytree::explore::{Explorer, Server};
/// use plytree::{games::Catalogue, search::Control};
///
/// let mut explorer = Explorer::new(&Catalogue::shipped());
/// let server = Server::bind(0)?;
/// println!("{}", server.address());
/// server.serve(&mut |question| explorer.answer(question), &Control::new())?;
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Server {
    listener: TcpListener,
    site: Site,
}

struct Site {
    port: u16,
    token: String,
}

/// A question, and where its answer goes.
type WaitingQuestion = (String, oneshot::Sender<String>);

impl Server {
    /// Listens on `port`, or on a free one if that is 0.
    ///
    /// # Errors
    /// If the port is taken, or the system gives no random numbers.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| Error::from(error).within(format!("cannot listen on port {port}")))?;
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(Error::new)?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self { site: Site { port: listener.local_addr()?.port(), token }, listener })
    }

    /// The page's address.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.token)
    }

    /// Has `answer` answer each of the page's questions, on this thread, until `control` is
    /// cancelled.
    ///
    /// # Errors
    /// If the system refuses what a server needs.
    pub fn serve(self, answer: &mut dyn FnMut(&str) -> String, control: &Control) -> Result<()> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let (sender, mut questions) = mpsc::channel(1);
            tokio::spawn(accept(listener, Arc::new(self.site), sender));
            while !control.is_cancelled() {
                if let Ok(Some((question, asker))) = timeout(LOOK_PERIOD, questions.recv()).await {
                    // The page may have gone meanwhile.
                    drop(asker.send(answer(&question)));
                }
            }
            Ok(())
        })
    }
}

async fn accept(
    listener: tokio::net::TcpListener,
    site: Arc<Site>,
    questions: mpsc::Sender<WaitingQuestion>,
) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(LOOK_PERIOD).await;
            continue;
        };
        let (site, questions) = (site.clone(), questions.clone());
        tokio::spawn(async move {
            let service = service_fn(|request| respond(&site, request, &questions));
            let mut http = http1::Builder::new();
            http.keep_alive(false).max_buf_size(HEAD_BYTES);
            // A connection that fails or dawdles is its client's loss alone.
            drop(
                timeout(CONNECTION_TIME, http.serve_connection(TokioIo::new(stream), service))
                    .await,
            );
            drop(place);
        });
    }
}

async fn respond(
    site: &Site,
    request: Request<Incoming>,
    questions: &mpsc::Sender<WaitingQuestion>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let path = site.admit(&request).map(str::to_owned);
    let found = match (request.method(), path.as_deref()) {
        (_, None) => Err(StatusCode::FORBIDDEN),
        (&Method::POST, Some("ask")) => ask(request.into_body(), questions).await,
        (&Method::GET, Some(path)) => file(path).ok_or(StatusCode::NOT_FOUND),
        _ => Err(StatusCode::METHOD_NOT_ALLOWED),
    };
    let status = found.as_ref().err().copied().unwrap_or(StatusCode::OK);
    let (kind, body) = found.unwrap_or_else(|status| ("text/plain", explain(status).into()));

    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    for (name, value) in SAFE_HEADERS.into_iter().chain([("content-type", kind)]) {
        response
            .headers_mut()
            .insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    Ok(response)
}

fn explain(status: StatusCode) -> String {
    match status {
        StatusCode::FORBIDDEN => "Open the whole address that plytree printed.".to_owned(),
        _ => status.to_string(),
    }
}

impl Site {
    /// The path below the token, unless the request is from elsewhere. The host is checked because
    /// another site can point its own name at this machine.
    fn admit<'a>(&self, request: &'a Request<Incoming>) -> Option<&'a str> {
        let host = request.headers().get(header::HOST)?.to_str().ok()?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_host =
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        let origin = request.headers().get(header::ORIGIN);
        let is_own_origin = origin.is_none_or(|origin| *origin == format!("http://{host}"));
        let (token, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        (is_own_host && is_own_origin && token == self.token).then_some(path)
    }
}

/// The type and the bytes of one of the page's files. All of them are in the program.
fn file(path: &str) -> Option<(&'static str, Bytes)> {
    if path.is_empty() {
        return Some(("text/html; charset=utf-8", INDEX.into()));
    }
    let &(name, text) = VIEWER.iter().chain(APP).find(|(name, _)| *name == path)?;
    Some((if name.ends_with(".css") { "text/css" } else { "text/javascript" }, text.into()))
}

async fn ask(
    body: Incoming,
    questions: &mpsc::Sender<WaitingQuestion>,
) -> Result<(&'static str, Bytes), StatusCode> {
    if body.size_hint().lower() > limits::QUESTION_BYTES as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let body = Limited::new(body, limits::QUESTION_BYTES).collect().await;
    let bytes = body.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?.to_bytes();
    let question = String::from_utf8(bytes.into()).map_err(|_| StatusCode::BAD_REQUEST)?;
    let (asker, answer) = oneshot::channel();
    questions.send((question, asker)).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    let answer = answer.await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    Ok(("application/json", answer.into()))
}
