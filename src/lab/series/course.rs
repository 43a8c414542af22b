//! A series of numbered games, whatever its plan: its shard, its boards and its file.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::boards::{Board, play_on};
use super::header::Header;
use super::identity::{Identity, Inputs};
use super::journal::Journal;
use super::numbering::Shard;
use super::plan::{Plan, Settings};
use super::reader::{AnyEntry, open_untyped};
use super::replay::Replay;
use crate::lab::document::Provenance;
use crate::rules::Game;
use crate::search::{Control, Request};
use crate::text::output::Output;
use crate::{Error, Result};

const MOST_BOARDS: usize = 1024;

/// What a match, a tournament, a tuning and a self-play have in common.
#[derive(Clone)]
pub(in crate::lab) struct Series {
    pub(in crate::lab) shard: Shard,
    boards: usize,
    control: Control,
    pub(in crate::lab) file: Option<PathBuf>,
    /// Settings that the players' names do not show.
    pub(in crate::lab) notes: Settings,
    pub(in crate::lab) inputs: Inputs,
    pub(in crate::lab) provenance: Provenance,
}

impl Series {
    pub(in crate::lab) fn new<G: Game>(request: &Request<G>) -> Self {
        Self {
            shard: Shard::WHOLE,
            boards: 1,
            control: request.control.clone(),
            file: None,
            notes: Settings::new(),
            inputs: Inputs::default(),
            provenance: Provenance::new(request.seed),
        }
    }

    /// How many entries are played at once.
    pub(in crate::lab) fn boards(&self) -> usize {
        self.boards
    }

    pub(in crate::lab) fn set_boards(&mut self, boards: usize) {
        self.boards = boards.clamp(1, MOST_BOARDS);
    }

    /// The header of the series' file. Digests are computed only if there is a file. Computing them
    /// takes searches, so a file that cannot be written is refused first.
    pub(in crate::lab) fn header(
        &self,
        plan: &impl Plan,
        settings: Settings,
        identify: &dyn Fn() -> Result<Identity>,
    ) -> Result<Header> {
        self.shard.check()?;
        let mut all = self.notes.clone();
        all.extend(settings);
        let mut header = Header::new(plan, self.shard, all, self.provenance.clone());
        if let Some(path) = &self.file {
            Output::new(path)?;
            header.digests = Some(identify()?);
        }
        Ok(header)
    }

    /// Starts the series, or resumes it from its file. The file's entries go to `earlier`, and each
    /// player's latest entry goes to `replay` too.
    pub(in crate::lab) fn resume<P: Plan>(
        &self,
        header: &Header,
        mut earlier: impl FnMut(P::Entry),
        mut replay: impl FnMut(&P::Entry) -> Result<Replay>,
    ) -> Result<Course<P>> {
        let control = self.control.clone();
        let mut course = Course { journal: None, done: HashSet::new(), control, plan: PhantomData };
        let Some(path) = &self.file else { return Ok(course) };
        let mut take_up = |number, entry| {
            course.done.insert(number);
            earlier(typed::<P>(entry));
        };
        let mut replay = |text: &str| replay(&serde_json::from_str(text).map_err(Error::new)?);
        let journal = Journal::open(path, header, open_untyped::<P>, &mut take_up, &mut replay)?;
        course.journal = Some(journal);
        Ok(course)
    }
}

/// A series under way: what has been played, and the file, if any, that the rest is added to.
pub(in crate::lab) struct Course<P> {
    journal: Option<Journal>,
    done: HashSet<u64>,
    control: Control,
    plan: PhantomData<P>,
}

impl<P: Plan> Course<P> {
    /// Plays those of `numbers` that are not done, each on one of `boards`. Each entry is recorded
    /// and then goes to `each`, until `each` says to stop.
    pub(in crate::lab) fn play<Players: Send>(
        &mut self,
        boards: &mut [Players],
        numbers: impl Iterator<Item = u64> + Send,
        play: impl Fn(&mut Players, u64) -> Result<P::Entry> + Sync,
        mut each: impl FnMut(P::Entry) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Self { journal, done, control, .. } = self;
        let play = &play;
        let mut untyped: Vec<Board> = Vec::new();
        for players in boards {
            untyped.push(Box::new(move |number| Ok(Box::new(play(players, number)?))));
        }
        let mut left = numbers.filter(|number| !done.contains(number));
        play_on(untyped, &mut left, control, &mut |entry| {
            let entry = typed::<P>(entry);
            if let Some(journal) = journal {
                journal.record(&serde_json::to_string(&entry).map_err(Error::new)?)?;
            }
            each(entry)
        })
    }
}

fn typed<P: Plan>(entry: AnyEntry) -> P::Entry {
    *entry.downcast().expect("a series has one kind of entry")
}
