//! The WebAssembly engine.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    type JsException;
    #[wasm_bindgen(constructor, js_class = "Error")]
    fn new(message: &str) -> JsException;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn now_ms() -> f64;
}

#[wasm_bindgen]
pub struct Engine(crate::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen]
    pub fn create() -> Self {
        // Otherwise a panic reaches the host as "unreachable", without its message.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_val(JsException::new(&panic.to_string()).into())));
        Self(crate::Engine::default())
    }

    pub fn call(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.call(request)
    }
}

/// A module has one thread. Its host gets more by starting more modules.
pub struct Threads;

impl Threads {
    pub fn new(_wanted: usize) -> crate::Result<Self> {
        Ok(Self)
    }

    pub fn count(&self) -> usize {
        1
    }

    pub fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn map<T, U>(&self, items: &[T], work: impl Fn(&T) -> U) -> Vec<U> {
        items.iter().map(work).collect()
    }
}

/// A module's memory never shrinks, so its size is its peak.
pub fn peak_memory_bytes() -> f64 {
    core::arch::wasm32::memory_size(0) as f64 * 65536.0
}
