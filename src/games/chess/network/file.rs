//! A network as a file: a signature, a version, the weights and a checksum, all little-endian.

use std::io::Read;
use std::path::Path;

use super::{HIDDEN, INPUTS, Network, Row, Weights};
use crate::Result;
use crate::error::bail;
use crate::text::output::Output;
use crate::text::{file, lines};

const SIGNATURE: &[u8; 12] = b"plytree-nnue";
const VERSION: u32 = 1;
/// The input rows, the biases and the two output rows; then the output's bias.
const NUMBERS: usize = (INPUTS + 3) * HIDDEN + 1;
const SIZE: usize = SIGNATURE.len() + 4 + 2 * NUMBERS + 4;

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn read_start(path: &Path, bytes: usize) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    lines::unzipped(file::open(path)?)?.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

fn next_row(numbers: &mut impl Iterator<Item = i16>) -> Row {
    Row(std::array::from_fn(|_| numbers.next().unwrap_or(0)))
}

impl Network {
    /// Reads a network that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file is missing, damaged or of another version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        read_start(path.as_ref(), SIZE + 1)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path))
    }

    /// Writes the network, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let Weights { inputs, biases, outputs, output_bias } = &*self.weights;
        let rows = inputs.iter().chain([biases]).chain(outputs);
        let numbers = rows.flat_map(|row| &row.0).chain([output_bias]);
        let mut bytes = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
        bytes.extend(checksum(&bytes));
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
        file::check_version(u32::from_le_bytes(*version), VERSION)?;
        if bytes.len() != SIZE {
            bail!("the network is damaged: it should be {SIZE} bytes long");
        }
        if checksum(&bytes[..SIZE - 4]) != bytes[SIZE - 4..] {
            bail!("the network is damaged: its checksum is wrong");
        }
        let (pairs, _) = body.as_chunks();
        let numbers = pairs.iter().map(|&pair| i16::from_le_bytes(pair));
        Ok(Self::from_numbers(numbers))
    }

    /// From the numbers in the file's order.
    pub(super) fn from_numbers(mut numbers: impl Iterator<Item = i16>) -> Self {
        let inputs: Box<[Row]> = (0..INPUTS).map(|_| next_row(&mut numbers)).collect();
        let Ok(inputs) = inputs.try_into() else { unreachable!("there are INPUTS rows") };
        let biases = next_row(&mut numbers);
        let outputs = [next_row(&mut numbers), next_row(&mut numbers)];
        let output_bias = numbers.next().unwrap_or(0);
        Self::new(Weights { inputs, biases, outputs, output_bias })
    }
}
