//! Traces as one self-contained page, which holds the viewer's files.

use serde::Serialize;
use serde_json::{Map, json};

use super::trace::Trace;

/// The names and texts of files in `src/page/$folder`.
macro_rules! page_files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$((
            concat!($folder, "/", $name),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/page/", $folder, "/", $name)),
        )),*]
    };
}
#[cfg(feature = "cli")]
pub(crate) use page_files;

/// The files that draw a tree and a board. The explorer's page has them too.
pub(crate) static VIEWER: &[(&str, &str)] = page_files!("viewer":
    "board-shapes.js", "board.js", "camera.js", "chessmen.js", "dom.js", "layout.js", "legend.js",
    "node.js", "portrait.js", "recording.js", "stepper.js", "strokes.js", "style.css", "theme.js",
    "tree-keys.js", "tree-shapes.js", "tree-view.js",
);

#[derive(Serialize)]
struct Contents<'a> {
    traces: &'a [Trace],
    made_by: String,
}

impl Trace {
    /// A self-contained HTML page, with the traces side by side. The page draws each as a tree,
    /// shows each node's board and criteria, and steps through the search. One strategy's passes
    /// share a panel.
    pub fn to_html(traces: &[Self]) -> String {
        let mut style = "";
        let mut imports = Map::new();
        for &(name, text) in VIEWER {
            if name.ends_with(".css") {
                style = text;
            } else {
                imports.insert(name.to_owned(), module_url(text).into());
            }
        }
        let made_by = traces.first().map(|trace| trace.provenance.to_string()).unwrap_or_default();
        format!(
            include_str!("page.html"),
            style = style,
            imports = inert(&json!({ "imports": imports })),
            contents = inert(&Contents { traces, made_by }),
        )
    }
}

/// A module as a URL. Such a module has no folder, so it imports the others by their mapped names.
fn module_url(text: &str) -> String {
    let text = text.replace("from \"./", "from \"viewer/");
    let text = text.replace('%', "%25").replace('#', "%23").replace('\n', "%0A");
    format!("data:text/javascript,{text}")
}

/// JSON with no `<`, which therefore cannot close its script element.
fn inert(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}
