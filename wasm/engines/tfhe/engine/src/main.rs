//! The native engine: calls on standard input and replies on standard output, each after its 32-bit length.

use std::io::{Read, Write, stdin, stdout};

fn main() -> std::io::Result<()> {
    let mut engine = tfhe_engine::Engine::default();
    let (mut calls, mut replies) = (stdin().lock(), stdout().lock());
    let mut size = [0; 4];
    while calls.read_exact(&mut size).is_ok() {
        let mut request = vec![0; u32::from_le_bytes(size) as usize];
        calls.read_exact(&mut request)?;
        let reply = engine.call(&request);
        replies.write_all(&(reply.len() as u32).to_le_bytes())?;
        replies.write_all(&reply)?;
        replies.flush()?;
    }
    Ok(())
}
