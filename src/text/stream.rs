//! The bytes of a stream, unzipped if need be.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

/// The greatest expansion that is accepted. Gzip shrinks game files 3 to 20 times, but a run of one
/// byte 1,000 times.
const GREATEST_EXPANSION: u64 = 400;

/// The ratio is not judged below this many bytes of output.
const FREE_EXPANSION: u64 = 32 << 20;

pub(super) type Stream = Box<dyn Read>;

/// The bytes of `source`, unzipped if they are gzip.
pub(crate) fn unzipped(source: impl Read + 'static) -> io::Result<Stream> {
    let (head, source) = peek(Box::new(source))?;
    if !is_gzip(&head) {
        return Ok(source);
    }
    let source = BufReader::new(Counted { source, taken: 0 });
    Ok(Box::new(Unzipping { member: Some(GzDecoder::new(source)), given: 0 }))
}

/// Whether a file that starts with `head` is gzipped.
pub(crate) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(&[0x1f, 0x8b])
}

/// The first bytes of a stream, and the stream whole.
fn peek(mut source: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    source.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}

struct Counted {
    source: Stream,
    taken: u64,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.taken += count as u64;
        Ok(count)
    }
}

/// Gzip members end to end. As `zcat` does, it allows the zeros that pad a file to a block's size.
struct Unzipping {
    /// The member being read, or `None` after the last.
    member: Option<GzDecoder<BufReader<Counted>>>,
    given: u64,
}

impl Unzipping {
    fn next_member(&mut self) -> io::Result<()> {
        let Some(mut source) = self.member.take().map(GzDecoder::into_inner) else { return Ok(()) };
        while source.fill_buf()?.first() == Some(&0) {
            source.consume(1);
        }
        if !source.fill_buf()?.is_empty() {
            self.member = Some(GzDecoder::new(source));
        }
        Ok(())
    }
}

impl Read for Unzipping {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| {
            io::Error::new(error.kind(), format!("the gzip data is damaged: {error}"))
        };
        if buffer.is_empty() {
            return Ok(0);
        }
        while let Some(member) = &mut self.member {
            let count = member.read(buffer).map_err(damaged)?;
            self.given += count as u64;
            let taken = member.get_ref().get_ref().taken;
            if self.given > FREE_EXPANSION.max(taken * GREATEST_EXPANSION) {
                let message = format!("the gzip data expands more than {GREATEST_EXPANSION} times");
                return Err(io::Error::other(message));
            }
            if count > 0 {
                return Ok(count);
            }
            self.next_member()?;
        }
        Ok(0)
    }
}
