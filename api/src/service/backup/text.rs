//! An export as a file: how its lines are written and split, and how it shows that it was cut.
//!
//! Each line but the last has a tab before its closing brace. JSON ignores it, so every line is still one
//! game to any reader, and a file whose last line has the tab has lost its end.

use std::io::{self, BufRead, BufWriter, Write};

use super::Line;

const MORE_FOLLOWS: &str = "\t}";
/// A match with as many undos as the engine allows takes a small part of this.
pub const LONGEST_LINE: usize = 4 << 20;

pub struct Writer<W: Write> {
    output: BufWriter<W>,
    /// The latest line without its closing brace, until it is known whether it is the last.
    open_line: Option<String>,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> Self {
        Self { output: BufWriter::new(output), open_line: None }
    }

    pub fn write(&mut self, line: &Line) -> io::Result<()> {
        self.close_line(MORE_FOLLOWS)?;
        self.open_line.insert(line.to_json()).pop();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close_line("}")?;
        self.output.flush()
    }

    fn close_line(&mut self, end: &str) -> io::Result<()> {
        self.open_line.take().map_or(Ok(()), |line| writeln!(self.output, "{line}{end}"))
    }
}

impl<W: Write> Drop for Writer<W> {
    /// An export that fails ends as a cut one.
    fn drop(&mut self) {
        let _ = self.close_line(MORE_FOLLOWS);
    }
}

pub fn promises_more(line: &[u8]) -> bool {
    line.trim_ascii_end().ends_with(MORE_FOLLOWS.as_bytes())
}

/// Splits at LF, CR or both, and never holds more than [`LONGEST_LINE`] bytes.
pub struct Reader<R> {
    input: R,
    after_return: bool,
    in_long_line: bool,
}

pub enum Text {
    Line(Vec<u8>),
    TooLong,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input, after_return: false, in_long_line: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Text>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.input.fill_buf()?;
            if bytes.is_empty() {
                return Ok((!line.is_empty()).then_some(Text::Line(line)));
            }
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let (length, is_passed_over) = (end.unwrap_or(bytes.len()), self.in_long_line);
            if !is_passed_over {
                line.extend(&bytes[..length]);
            }
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            self.in_long_line = end.is_none() && (is_passed_over || line.len() > LONGEST_LINE);
            if line.len() > LONGEST_LINE {
                return Ok(Some(Text::TooLong));
            }
            if end.is_some() && !is_passed_over {
                return Ok(Some(Text::Line(line)));
            }
        }
    }
}
