//! Reads a JSON object of numbers and lists. Lists within lists are read row by row, as one.

use shared::Result;
use std::collections::BTreeMap;

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn accept(&mut self, sign: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result {
        if self.accept(sign) {
            Ok(())
        } else {
            Err(format!("is not a JSON object of numbers: it lacks a {sign}.").into())
        }
    }

    /// A number can stand in quotes, which keeps one past 2^53 exact in other programs.
    fn word(&mut self) -> Result<String> {
        let is_quoted = self.accept('"');
        let ends = |next: char| if is_quoted { next == '"' } else { !next.is_alphanumeric() && !".+-".contains(next) };
        let (word, rest) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
        self.0 = rest;
        if is_quoted {
            self.expect('"')?;
        }
        Ok(word.into())
    }

    fn items(&mut self, closing: char, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        if self.accept(closing) {
            return Ok(());
        }
        read(self)?;
        while self.accept(',') {
            read(self)?;
        }
        self.expect(closing)
    }

    fn value(&mut self, numbers: &mut Vec<String>, depth: u32) -> Result {
        if depth <= 256 && self.accept('[') {
            return self.items(']', |reader| reader.value(numbers, depth + 1));
        }
        numbers.push(self.word()?);
        Ok(())
    }
}

/// By name in lower case.
pub fn read(path: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let text = std::fs::read_to_string(path).map_err(|fault| format!("{path} cannot be read: {fault}."))?;
    let mut reader = Reader(text.trim_start_matches('\u{FEFF}'));
    let mut given = BTreeMap::new();
    let entry = |reader: &mut Reader| {
        let (name, mut numbers) = (reader.word()?, Vec::new());
        reader.expect(':')?;
        reader.value(&mut numbers, 0)?;
        given.insert(name.to_lowercase(), numbers).map_or(Ok(()), |_| Err(format!("has `{name}` twice.").into()))
    };
    reader.expect('{').and_then(|()| reader.items('}', entry)).map_err(|fault| format!("{path} {fault}"))?;
    Ok(given)
}
