//! The encoding of calls and replies, as wasm/runtime/wire.ts writes and reads it: little-endian numbers, and lists
//! that start with a 32-bit count.

use crate::Result;

pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..size).ok_or("the call ends too early")?)
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into()?))
    }

    pub fn i64(&mut self) -> Result<i64> {
        Ok(i64::from_le_bytes(self.take(8)?.try_into()?))
    }

    pub fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u32()?).map(|_| item(self)).collect()
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let size = self.u32()?;
        self.take(size as usize)
    }

    /// The integers of a plaintext or an operation. The reals that follow them mean nothing to TFHE.
    pub fn integers(&mut self) -> Result<Vec<i64>> {
        let integers = self.list(Self::i64)?;
        self.list(Self::i64)?;
        Ok(integers)
    }
}

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn u32(&mut self, value: usize) -> &mut Self {
        self.0.extend((value as u32).to_le_bytes());
        self
    }

    pub fn i64(&mut self, value: i64) -> &mut Self {
        self.0.extend(value.to_le_bytes());
        self
    }

    pub fn f64(&mut self, value: f64) -> &mut Self {
        self.0.extend(value.to_le_bytes());
        self
    }

    pub fn bytes(&mut self, value: &[u8]) -> &mut Self {
        self.u32(value.len()).0.extend(value);
        self
    }
}
