//! Lines of text from a stream, however it was saved.
//!
//! Gzip is recognised by its content, and UTF-16 by its byte order mark. A line that is not UTF-8
//! is read as Windows-1252, which covers Latin-1. A line ends at LF, CRLF or a lone CR.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::stream::Stream;
pub(crate) use super::stream::unzipped;
use crate::{Error, Result};

pub(crate) const LONGEST_LINE: usize = 16 << 20;

const NOT_TEXT: &str = "this is not text: it holds a zero byte. If it is UTF-16, save it as UTF-8";

/// The lines of an interactive stream, each given as soon as it ends, and cut to `longest` bytes.
/// UCI lets a line end in any mixture of CR and LF, so some lines are empty. No content is an
/// error.
#[cfg(feature = "lab")]
pub(crate) fn spoken_lines(source: impl BufRead, longest: usize) -> impl Iterator<Item = String> {
    let mut bytes = source.bytes().map_while(Result::ok).peekable();
    std::iter::from_fn(move || {
        bytes.peek()?;
        let mut line = Vec::new();
        for byte in bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n')) {
            if line.len() < longest {
                line.push(byte);
            }
        }
        Some(String::from_utf8_lossy(&line).replace('\u{feff}', ""))
    })
}

/// A reader of decoded, numbered lines. After an error it gives no more.
pub(crate) struct Lines {
    source: BufReader<Stream>,
    bytes: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
    failed: bool,
}

impl Lines {
    pub(crate) fn new(source: impl Read + 'static) -> Result<Self> {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(unzipped(source)?);
        let source = BufReader::with_capacity(1 << 16, Box::new(decoded) as Stream);
        Ok(Self { source, bytes: vec![], number: 0, after_carriage_return: false, failed: false })
    }

    /// The number of the line last read, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Replaces `line` with the next one, less its ending. False at the end of the stream.
    pub(crate) fn read(&mut self, line: &mut String) -> Result<bool> {
        line.clear();
        if self.failed {
            return Ok(false);
        }
        match self.read_bytes() {
            Ok(true) => self.number += 1,
            Ok(false) => return Ok(false),
            Err(error) => {
                self.failed = true;
                return Err(error.at_line(self.number + 1));
            }
        }

        // Files joined end to end have a byte order mark at the start of each, and DOS ends with
        // ^Z.
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let bytes = bytes.strip_suffix(&[0x1a]).unwrap_or(bytes);
        match std::str::from_utf8(bytes) {
            Ok(text) => line.push_str(text),
            Err(_) => {
                let (text, _) = WINDOWS_1252.decode_without_bom_handling(bytes);
                line.push_str(&text);
            }
        }
        Ok(true)
    }

    fn read_bytes(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let buffer = self.source.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!self.bytes.is_empty()) };
            let ends_crlf = self.after_carriage_return && first == b'\n';
            self.after_carriage_return = false;
            if ends_crlf {
                self.source.consume(1);
                continue;
            }

            let end = buffer.iter().position(|&byte| matches!(byte, b'\n' | b'\r' | 0));
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            if self.bytes.len() > LONGEST_LINE {
                return Err(Error::new("the line is longer than the limit of 16 MiB"));
            }

            let ending = buffer.get(length).copied();
            self.source.consume(length + usize::from(end.is_some()));
            match ending {
                Some(0) => return Err(Error::new(NOT_TEXT)),
                Some(byte) => {
                    self.after_carriage_return = byte == b'\r';
                    return Ok(true);
                }
                None => {}
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<(u64, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = String::new();
        match self.read(&mut line) {
            Ok(true) => Some(Ok((self.number(), line))),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}
