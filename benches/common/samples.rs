//! Each game's four sample positions, with the depths to which they are searched.

use plytree::book::Formats;
use plytree::games::{Chess, ConnectFour, Othello};

pub fn chess() -> Vec<(Chess, u8)> {
    Chess::default().samples().into_iter().map(|sample| sample.start).zip([6, 6, 6, 8]).collect()
}

pub fn connect_four() -> Vec<(ConnectFour, u8)> {
    ConnectFour::default().samples().into_iter().map(|sample| (sample.end(), 13)).collect()
}

pub fn othello() -> Vec<(Othello, u8)> {
    let ends = Othello::default().samples().into_iter().map(|sample| sample.end());
    ends.zip([10, 11, 10, 11]).collect()
}
