//! What the page needs to fill in its forms.

use serde::Serialize;

use super::keys::{self, Key};
use super::question::Fields;
use super::subject::Subject;
use super::{conventions, textbook};
use crate::games::{AnyGame, Catalogue, Graph};
use crate::rules::{Game, Notation, Seat};
use crate::search::{Listing, Registry, Request};
use crate::tree::Tree;

/// How the page opens, unless its address says otherwise.
#[derive(Serialize)]
pub(super) struct Greeting<'a> {
    games: Vec<&'a str>,
    game: Option<&'a str>,
    position: Option<String>,
    moves: String,
    strategies: &'a [String],
    fields: Fields,
}

impl<'a> Greeting<'a> {
    pub(super) fn new(
        home: Option<&'a Subject>,
        games: &'a Catalogue,
        request: &Request<AnyGame>,
    ) -> Self {
        fn shown(limit: Option<impl ToString>) -> String {
            limit.map(|it| it.to_string()).unwrap_or_default()
        }
        let limits = request.limits();
        let fields = Fields {
            depth: shown(limits.depth.map(|depth| depth.0)),
            nodes: shown(limits.nodes),
            time: shown(limits.time.map(|time| format!("{}ms", time.as_millis()))),
            simulations: shown(limits.simulations),
            seed: shown(Some(request.seed).filter(|&seed| seed != 0)),
            lines: String::new(),
        };
        let moves = home.map(|home| history(&home.tree)).unwrap_or_default();
        Self {
            games: games.usages(),
            game: home.map(|home| home.name.as_str()),
            position: home.and_then(Subject::position),
            moves: Vec::from_iter(moves.iter().map(|it| it.text.as_str())).join(" "),
            strategies: home.map_or(&[], |home| &home.specs),
            fields,
        }
    }
}

/// A game at one position.
#[derive(Serialize)]
pub(super) struct Description {
    seats: Vec<&'static str>,
    /// The seat to move.
    seat: usize,
    /// The seat that every score is for, unless that is whoever moves at a search's root.
    fixed_viewer: Option<usize>,
    root_label: String,
    /// Whether plain alpha-beta can search it.
    suits_alpha_beta: bool,
    history: Vec<PlayedMove>,
    strategies: Vec<Offer>,
    /// The specs that the explorer's owner gave.
    specs: Vec<String>,
    usual: UsualStrategies,
    usual_depth: u8,
    /// The positions in its tablebase.
    solved: Option<u64>,
    unreachable: Vec<String>,
}

/// The strategies to watch, to set beside that, and to play against.
#[derive(Serialize)]
struct UsualStrategies {
    strategy: &'static str,
    rival: &'static str,
    opponent: &'static str,
}

#[derive(Serialize)]
struct PlayedMove {
    text: String,
    label: String,
    /// `None` for chance.
    seat: Option<usize>,
}

#[derive(Serialize)]
struct Offer {
    name: String,
    summary: String,
    keys: Vec<Key>,
}

impl Description {
    pub(super) fn new(subject: &Subject, tree: &Tree<AnyGame>) -> Self {
        let state = tree.state();
        let typed = tree.history().start().downcast_ref::<Graph>();
        let unreachable = typed.map(Graph::unreachable).unwrap_or_default();
        let suits_alpha_beta = state.has_sides() && !state.has_chance();
        let workbench = subject.workbench();
        let watched =
            workbench.usual_strategy(if typed.is_some() { textbook::NAME } else { "alphabeta" });
        let rival = workbench.usual_rivals().iter().find(|&&rival| rival != watched);
        let usual = UsualStrategies {
            strategy: watched,
            rival: rival.unwrap_or(&watched),
            opponent: workbench.usual_strategy("pvs"),
        };
        Self {
            seats: Seat::all(state.players().count()).map(|seat| state.seat_name(seat)).collect(),
            seat: state.seat().index(),
            fixed_viewer: conventions::fixed_viewer(state).map(Seat::index),
            root_label: conventions::root_label(state),
            suits_alpha_beta,
            // The moves of a position that is written as moves cannot be taken back.
            history: history(tree).split_off(subject.tree.history().moves().len()),
            strategies: offers(&subject.strategies(), tree),
            specs: subject.specs.clone(),
            usual,
            usual_depth: Subject::usual_depth(tree),
            solved: subject.tablebase.as_ref().map(|table| table.positions()),
            unreachable: unreachable.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// The strategies that can search this game, with their keys.
fn offers(registry: &Registry<AnyGame>, tree: &Tree<AnyGame>) -> Vec<Offer> {
    let (state, names) = (tree.state(), registry.names());
    let offer = |Listing { name, summary, .. }| {
        let contender = registry.contender(&name, tree).ok()?;
        let strategy = contender.strategy();
        let handles_luck = strategy.handles_chance() || !state.has_chance();
        let is_able = strategy.handles_players(state.players()) && handles_luck;
        is_able.then(|| Offer { name, summary, keys: keys::offered(&contender, &names) })
    };
    registry.list().into_iter().filter_map(offer).collect()
}

fn history(tree: &Tree<AnyGame>) -> Vec<PlayedMove> {
    let mut state = tree.history().start().clone();
    let mut played = Vec::new();
    for mv in tree.history().moves() {
        let seat = (!state.is_chance()).then(|| state.seat().index());
        let label = conventions::move_label(&state, mv);
        played.push(PlayedMove { text: state.write_move(mv), label, seat });
        state.play(mv);
    }
    played
}
