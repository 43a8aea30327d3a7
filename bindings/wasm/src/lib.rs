//! The page's engine in WebAssembly: `outflank::page`, for `page/engine/worker.js` to call.

use js_sys::Function;
use outflank::page::{Request, Session};
use outflank::{Control, Engine};
use wasm_bindgen::prelude::*;

/// The table's size in MiB. More gets a tab killed on a phone.
const HASH_MIB: usize = 32;

/// One worker's session.
#[wasm_bindgen]
pub struct Answerer(Session);

#[wasm_bindgen]
impl Answerer {
    /// A session with no weights and no book, which is enough for levels 1 to 5.
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self(Session::new(Engine::new()))
    }

    /// Takes the contents of a weights file, and makes the table that goes with them.
    pub fn set_weights(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.0.engine().set_weights(bytes)?;
        self.0.engine().set_hash(HASH_MIB)?;
        Ok(self.0.engine().prepare()?)
    }

    /// Takes the contents of a book file.
    pub fn set_book(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.0.engine().set_book(bytes)?)
    }

    /// Passes each reply to `send`. A search asks `must_stop` several times a millisecond.
    pub fn answer(&mut self, message: Vec<u8>, send: &Function, must_stop: Function) {
        let mut send = |reply: String| drop(send.call1(&JsValue::NULL, &reply.into()));
        let must_stop = move || must_stop.call0(&JsValue::NULL).is_ok_and(|stop| stop.is_truthy());
        match Request::parse(message) {
            Ok(request) => self.0.answer(request, &Control::stopping_when(must_stop), &mut send),
            Err(reply) => send(reply),
        }
    }
}
