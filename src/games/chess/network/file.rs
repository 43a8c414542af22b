//! A network as a file: a signature, a version, the weights and a checksum, all little-endian.

use std::io::Read;
use std::path::Path;

use super::design::Design;
use super::{HIDDEN, Head, INPUTS, Network, Row, Weights};
use crate::Result;
use crate::error::bail;
use crate::text::file::checksum;
use crate::text::output::Output;
use crate::text::{file, lines};

const SIGNATURE: &[u8; 12] = b"plytree-nnue";

/// The bytes in a whole file.
fn size(design: Design) -> usize {
    let numbers = (INPUTS + 1) * HIDDEN + design.heads * (2 * HIDDEN + 1);
    SIGNATURE.len() + 4 + 2 * numbers + 4
}

fn read_start(path: &Path, bytes: usize) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    lines::unzipped(file::open(path)?)?.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

fn next_row(numbers: &mut impl Iterator<Item = i16>) -> Row {
    Row(std::array::from_fn(|_| numbers.next().unwrap_or(0)))
}

fn next_head(numbers: &mut impl Iterator<Item = i16>) -> Head {
    let halves = [next_row(numbers), next_row(numbers)];
    Head { halves, bias: numbers.next().unwrap_or(0) }
}

impl Network {
    /// Reads a network that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file is missing, damaged or of another version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        read_start(path.as_ref(), size(Design::LATEST) + 1)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path))
    }

    /// Writes the network, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let Weights { design, inputs, biases, heads } = &*self.weights;
        let mut numbers: Vec<i16> = inputs.iter().chain([biases]).flat_map(|row| row.0).collect();
        for Head { halves, bias } in heads {
            numbers.extend(halves.iter().flat_map(|row| row.0));
            numbers.push(*bias);
        }
        let mut bytes = [&SIGNATURE[..], &design.version.to_le_bytes()].concat();
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(checksum(&[&bytes]));
        Output::new(path.as_ref())?.replace(&bytes)
    }

    /// Whether a file is meant as a network, by its name or its start.
    pub(in crate::games::chess) fn is_at(path: &Path) -> bool {
        if path.extension().is_some_and(|extension| extension == "nnue") {
            return true;
        }
        path.is_file() && read_start(path, SIGNATURE.len()).is_ok_and(|start| start == SIGNATURE)
    }

    /// Reads the bytes of a network's file.
    ///
    /// # Errors
    /// If they are damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let header = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first_chunk);
        let Some((version, body)) = header else { bail!("this is not a plytree network") };
        let version = u32::from_le_bytes(*version);
        file::check_version(version, Design::LATEST.version)?;
        let design = if version == Design::FIRST.version { Design::FIRST } else { Design::LATEST };
        let size = size(design);
        if bytes.len() != size {
            bail!("the network is damaged: it should be {size} bytes long");
        }
        if checksum(&[&bytes[..size - 4]]) != bytes[size - 4..] {
            bail!("the network is damaged: its checksum is wrong");
        }
        let (pairs, _) = body.as_chunks();
        let numbers = pairs.iter().map(|&pair| i16::from_le_bytes(pair));
        Ok(Self::from_numbers(design, numbers))
    }

    /// From the numbers in the file's order.
    pub(super) fn from_numbers(design: Design, mut numbers: impl Iterator<Item = i16>) -> Self {
        let inputs: Box<[Row]> = (0..INPUTS).map(|_| next_row(&mut numbers)).collect();
        let Ok(inputs) = inputs.try_into() else { unreachable!("there are INPUTS rows") };
        let biases = next_row(&mut numbers);
        let heads = (0..design.heads).map(|_| next_head(&mut numbers)).collect();
        Self::new(Weights { design, inputs, biases, heads })
    }
}
