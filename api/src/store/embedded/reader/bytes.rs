//! sled's encoding of numbers and strings. Each method returns `None` past the end.

pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// A little-endian number of up to 8 bytes.
    pub fn fixed(&mut self, size: u8) -> Option<u64> {
        Some(self.take(size.into())?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A number whose first byte tells its size.
    pub fn number(&mut self) -> Option<u64> {
        Some(match self.byte()? {
            small @ 0..=240 => small.into(),
            high @ 241..=248 => 240 + 256 * u64::from(high - 241) + self.fixed(1)?,
            249 => 2288 + 256 * self.fixed(1)? + self.fixed(1)?,
            size => self.fixed(size - 247)?,
        })
    }

    pub fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length)
    }
}
