//! What stands behind the page in a browser.
//!
//! An [`Explorer`] answers the page's questions, which are JSON. It does not know how they travel:
//! a [`Server`] brings them over HTTP, and `bindings/web` from a Web Worker. The page itself is in
//! `src/page`, where `protocol.d.ts` describes every question and answer.
//!
//! Anyone may have written a link, so no question is trusted. None can name a file or start a
//! program, and each has [limits] on its size, time and memory.

mod conventions;
mod description;
mod explorer;
mod keys;
pub mod limits;
mod moves;
mod narration;
mod question;
mod recent;
#[cfg(feature = "cli")]
mod server;
mod study;
mod subject;
mod textbook;
mod watch;

pub use self::explorer::Explorer;
#[cfg(feature = "cli")]
pub use self::server::Server;
pub use self::subject::Subject;
