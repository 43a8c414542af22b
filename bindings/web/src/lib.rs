//! The explorer inside a Web Worker. `page/worker.js` calls it.
#![cfg(target_family = "wasm")]

use plytree::explore::Explorer;
use plytree::games::Catalogue;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(text: &str);
}

/// Answers the page, by messages.
#[wasm_bindgen]
pub struct Engine(Explorer);

#[wasm_bindgen]
impl Engine {
    /// An explorer of the shipped games.
    pub fn shipped() -> Self {
        Self(Explorer::new(&Catalogue::shipped()))
    }

    /// Posts the answer to a question.
    pub fn answer(&mut self, question: &str) {
        post_message(&self.0.answer(question));
    }

    /// Runs a search, and posts each news of it.
    pub fn search(&mut self, question: &str) {
        self.0.search_here(question, post_message);
    }
}
