//! Checks that a game keeps the `Game` trait's contract.

use ahash::HashMap;

use super::caching::check_caching;
use super::leads::{check_lead_bounds, true_leads};
use super::require::require;
use super::seats::{check_bound, check_players, check_puzzle_hints};
use crate::error::bail;
use crate::fitness::Caching;
use crate::lab::proofs::is_solved;
use crate::rules::{Game, Hash, MoveList, Notation, Rng, Side, Threat, View, numbers_its_moves};
use crate::tree::{Fitness, Heuristics, Tree};
use crate::{Error, Result, sort};

const LONGEST_GAME: usize = 300;

/// Plays `games` seeded random games from `start`, and checks every position and move on the way.
///
/// ```
/// plytree::lab::check_game(&plytree::games::Kalah::default(), 20)?;
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// # Errors
/// If a hash, a turn, an outcome, a notation or a hint is inconsistent. The error gives the
/// shortest line found to the fault, and what is wrong there. It is also an error if a criterion or
/// preset allows caching but fails [`check_caching`].
pub fn check_game<G: Notation + Heuristics>(start: &G, games: u32) -> Result<()> {
    start.criteria().check_unit()?;
    let tree = Tree::new(start.clone());
    let mut seen = Portraits::default();
    let mut shortest: Option<Fault<G>> = None;
    for seed in 0..games {
        let plies = shortest.as_ref().map_or(LONGEST_GAME, |fault| fault.line.len());
        if let Some(fault) = find_fault(&tree, seed, plies, &mut seen) {
            shortest = Some(fault);
        }
    }

    let Some(Fault { line, error }) = shortest else { return check_presets(start, games) };
    let line = start.write_line(&line).join(" ");
    let place = if line.is_empty() { "at the start".to_owned() } else { format!("after {line}") };
    Err(error.within(place))
}

/// Checks every criterion and preset that promises to depend on the hash alone, even a criterion of
/// weight zero.
fn check_presets<G: Notation + Heuristics>(start: &G, games: u32) -> Result<()> {
    check_fitness(start, Fitness::Mean(start.criteria()), games)?;
    for name in start.presets() {
        // A preset may need a file that is not here.
        let Ok(fitness) = start.fitness(name) else { continue };
        let checked = check_fitness(start, fitness, games);
        checked.map_err(|error| error.within(format!("the preset {name}")))?;
    }
    Ok(())
}

fn check_fitness<G: Notation>(start: &G, fitness: Fitness<G>, games: u32) -> Result<()> {
    match fitness {
        Fitness::Mean(mean) => check_caching(start, &mean.only_cacheable(), games).map(drop),
        Fitness::Other(evaluator) if evaluator.caching() == Caching::Never => Ok(()),
        Fitness::Other(evaluator) => check_caching(start, &*evaluator, games).map(drop),
    }
}

/// What is wrong at the end of a line.
struct Fault<G: Game> {
    line: Vec<G::Move>,
    error: Error,
}

/// A description of the first position met with each hash.
#[derive(Default)]
struct Portraits {
    by_hash: HashMap<Hash, String>,
    by_symmetric_hash: HashMap<Hash, String>,
    by_compact_key: HashMap<u64, Hash>,
}

/// Checks the first `plies` positions of one random game.
fn find_fault<G: Notation>(
    tree: &Tree<G>,
    seed: u32,
    plies: usize,
    seen: &mut Portraits,
) -> Option<Fault<G>> {
    let mut rng = Rng::new(seed.into());
    let mut state = tree.state().clone();
    let stranger = state.legal_moves().first().copied();
    let mut line = Vec::new();
    let mut hashes = Vec::new();
    let mut states = Vec::new();
    while line.len() < plies {
        let checked = check_position(&state, tree, stranger)
            .and_then(|()| check_identity(&state, seen))
            .and_then(|()| check_recurrence(&state, &hashes));
        if let Err(error) = checked {
            return Some(Fault { line, error });
        }
        states.push(state.clone());
        let Some(mv) = rng.legal_move(&state) else { break };
        hashes.push(state.hash());
        line.push(mv);
        state.play(mv);
    }
    if tree.state().has_sides() {
        find_wrong_bound(&states, &line)
    } else {
        find_overestimate(&states, &line)
    }
}

/// Checks `plies_to_solve` along a `line` of `states`, if that ends in a solution.
fn find_overestimate<G: Game>(states: &[G], line: &[G::Move]) -> Option<Fault<G>> {
    let end = states.iter().position(is_solved)?;
    (0..end).find_map(|ply| {
        let error = check_bound(&states[ply], (end - ply) as u32).err()?;
        Some(Fault { line: line[..ply].to_vec(), error })
    })
}

/// Checks `lead_bounds` at the last of the `states` along `line`.
fn find_wrong_bound<G: Game>(states: &[G], line: &[G::Move]) -> Option<Fault<G>> {
    let leads = true_leads(states);
    (states.len() - leads.len()..).zip(leads).find_map(|(ply, lead)| {
        let error = check_lead_bounds(&states[ply], lead).err()?;
        Some(Fault { line: line[..ply].to_vec(), error })
    })
}

fn same_set<M: Copy + Eq>(some: &[M], others: &[M]) -> bool {
    some.len() == others.len() && others.iter().all(|mv| some.contains(mv))
}

/// `stranger` is a move from another position, to try `is_legal` on.
fn check_position<G: Notation>(state: &G, tree: &Tree<G>, stranger: Option<G::Move>) -> Result<()> {
    let moves = state.legal_moves();
    let is_pure = *moves == *state.legal_moves() && state.hash() == state.hash();
    require!(is_pure, "the rules are not pure");

    let restarted = tree.restarted_in_family(state.clone());
    check_players(tree.state(), &restarted)?;
    check_outcome(state, &moves)?;
    if let Some(mv) = stranger {
        let claim = state.is_legal(mv);
        require!(claim == moves.contains(&mv), "is_legal is wrong about {mv:?}: it says {claim}");
    }
    check_moves(state, &moves)?;
    check_heuristics(&restarted, &moves)?;
    check_notation(state)?;
    check_planes(tree.state(), state, &moves)?;
    check_null_move(state)?;
    check_flip(state)?;
    if state.outcome().is_none() {
        check_threats(state)?;
    }
    Ok(())
}

fn check_outcome<G: Game>(state: &G, moves: &[G::Move]) -> Result<()> {
    let outcome = state.outcome();
    let goes_on = outcome.is_some() || !moves.is_empty();
    require!(goes_on, "there is no move and no outcome: end the game here, or add a pass");
    let won = outcome.is_some_and(|it| it.winner().is_some());
    require!(!won || moves.is_empty(), "the outcome is a win, yet there are still moves");
    let margin = outcome.map_or(0, |it| it.margin());
    require!(margin <= state.widest_margin(), "the margin {margin} is beyond widest_margin");
    require!(state.has_chance() || !state.is_chance(), "is_chance is true, but has_chance is not");
    let winner = outcome.and_then(|it| it.winner());
    require!(winner.is_none_or(|side| state.could_win(side)), "could_win denies the winner");
    let by_clock = state.plies_to_draw() != Some(0) || outcome.is_some();
    require!(by_clock, "plies_to_draw is 0, yet there is no outcome");
    Ok(())
}

fn check_moves<G: Notation>(state: &G, moves: &[G::Move]) -> Result<()> {
    let mut noisy = MoveList::new();
    let mut quiet = MoveList::new();
    state.noisy_moves(&mut noisy);
    state.quiet_moves(&mut quiet);
    let staged = [&*noisy, &*quiet].concat();
    require!(same_set(&staged, moves), "noisy_moves and quiet_moves do not add up to moves");

    for (at, &mv) in moves.iter().enumerate() {
        require!(!moves[..at].contains(&mv), "the move {mv:?} is listed twice");
        let checked = check_move(state, mv, noisy.contains(&mv));
        checked.map_err(|error| error.within(format!("the move {}", state.write_move(mv))))?;
    }
    Ok(())
}

fn check_heuristics<G: Game>(tree: &Tree<G>, moves: &[G::Move]) -> Result<()> {
    require!(same_set(&tree.root().moves(), moves), "the static order loses or adds a move");
    let limit = tree.evaluator().scale().limit();
    for fitness in tree.root().fitnesses().iter() {
        require!(fitness.get().abs() <= limit, "the fitness {fitness} is beyond its scale's limit");
    }
    Ok(())
}

fn check_notation<G: Notation>(state: &G) -> Result<()> {
    if let Some(text) = state.write_position() {
        let same = state.read_position(&text).is_ok_and(|it| it.hash() == state.hash());
        require!(same, "the notation {text:?} does not read back as this position");
    }
    Ok(())
}

fn check_planes<G: Notation>(start: &G, state: &G, moves: &[G::Move]) -> Result<()> {
    let [first, shape] = [start, state].map(|it| it.planes().map(|planes| planes.shape()));
    require!(shape == first, "the planes have changed shape, from {first:?} to {shape:?}");
    if shape.is_none() || state.is_chance() {
        return Ok(());
    }
    let places: Vec<usize> = moves.iter().map(|&mv| state.policy_index(mv)).collect();
    for (at, place) in places.iter().enumerate() {
        require!(*place < start.policy_size(), "the policy_index {place} is beyond policy_size");
        require!(!places[..at].contains(place), "two moves have the policy_index {place}");
    }
    Ok(())
}

fn check_null_move<G: Game>(state: &G) -> Result<()> {
    if let Some(null) = state.null_move() {
        require!(null.turn() != state.turn(), "null_move does not hand over the turn");
        require!(null.hash() != state.hash(), "the hash leaves out whose turn it is");
    }
    Ok(())
}

fn check_move<G: Notation>(state: &G, mv: G::Move, noisy: bool) -> Result<()> {
    let next = state.after(mv);
    require!(state.is_legal(mv), "is_legal refuses it");
    require!(!G::is_null_move(mv), "it is legal, yet is_null_move");
    let revives = Side::BOTH.into_iter().any(|side| next.could_win(side) && !state.could_win(side));
    require!(!revives, "could_win is false before it, and true after it");
    require!(state.is_noisy(mv) == noisy, "is_noisy disagrees with noisy_moves");
    require!(!noisy || next.reversible_plies() == 0, "it is noisy, yet reversible");
    require!(!state.is_chance() || state.odds(mv) > 0, "its odds are zero");
    require!(
        !state.alternates() || next.turn() != state.turn(),
        "the turn stays, against ALTERNATES"
    );

    let updated = state.hash_change(mv).is_none_or(|it| state.hash() ^ it == next.hash());
    require!(updated, "hash_change does not lead to the next position's hash");
    let foreseen = state.hash_after(mv).is_none_or(|hash| hash == next.hash());
    require!(foreseen, "hash_after is not the next position's hash");
    let exchange = state.exchange_value(mv);
    let reaches = |least| state.exchange_reaches(mv, least);
    let agrees = reaches(exchange) && exchange.checked_add(1).is_none_or(|more| !reaches(more));
    require!(agrees, "exchange_reaches disagrees with exchange_value");
    let coded =
        G::encode(mv) < state.move_codes().min(65_535) && G::decode(G::encode(mv)) == Some(mv);
    require!(
        state.move_codes() == 0 || coded,
        "its code is out of range, or does not decode to it"
    );
    let decodes = G::decode(G::encode(mv)) == Some(mv);
    require!(!numbers_its_moves::<G>() || decodes, "its code does not decode to it");

    let shrinks = |left| next.plies_left().is_some_and(|after| after < left);
    require!(
        state.plies_left().is_none_or(shrinks),
        "plies_left does not go down, as it must with each move"
    );
    let keeps_key = state.compact_key().is_none() || next.compact_key().is_some();
    require!(keeps_key, "there is a compact_key before it, and none after it");
    let reach = state.reversible_plies().saturating_add(1);
    require!(next.reversible_plies() <= reach, "reversible_plies grows by more than one");

    for text in [state.write_move(mv), state.show_move(mv)] {
        let reads = !text.contains(char::is_whitespace) && state.read_move(&text) == Ok(mv);
        require!(reads, "its notation {text:?} is not one word that reads back as it");
    }
    check_puzzle_hints(state, mv)
}

fn check_flip<G: Game>(state: &G) -> Result<()> {
    let Some(flipped) = state.flipped() else { return Ok(()) };
    let moves: Vec<_> = state.legal_moves().iter().map(|&mv| state.flipped_move(mv)).collect();
    require!(flipped.turn() != state.turn(), "flipped does not exchange the sides");
    require!(same_set(&flipped.legal_moves(), &moves), "flip_move does not give flipped's moves");
    let back = flipped.flipped().is_some_and(|it| it.hash() == state.hash());
    require!(back, "flipping twice does not give the position back");
    Ok(())
}

fn wins_at_once<G: Game>(state: &G, mv: G::Move) -> bool {
    state.after(mv).outcome().is_some_and(|it| it.winner() == Some(state.turn()))
}

fn can_win<G: Game>(state: &G) -> bool {
    state.legal_moves().iter().any(|&mv| wins_at_once(state, mv))
}

fn check_threats<G: Notation>(state: &G) -> Result<()> {
    let mut claimed = MoveList::new();
    match state.threats(&mut claimed) {
        Threat::Unknown => {}
        Threat::Wins(mv) => {
            require!(state.is_legal(mv), "threats says that {mv:?} wins, but it is not legal");
            let name = state.write_move(mv);
            require!(wins_at_once(state, mv), "threats says that {name} wins, but it does not");
        }
        Threat::None => {
            let mut safe = state.legal_moves().to_vec();
            if let Some(&mv) = safe.iter().find(|&&mv| wins_at_once(state, mv)) {
                bail!("threats misses the win by {}", state.write_move(mv));
            }
            safe.retain(|&mv| !can_win(&state.after(mv)));
            let agrees = same_set(&claimed, &safe);
            require!(agrees, "threats gives {claimed:?} as the safe moves, but they are {safe:?}");
        }
    }
    Ok(())
}

/// Positions that share a hash must look and behave alike.
fn check_identity<G: Notation>(state: &G, seen: &mut Portraits) -> Result<()> {
    let moves = state.legal_moves();
    let winner = state.outcome().and_then(|it| it.winner());
    let payoffs = state.payoffs().filter(|_| !state.has_sides());
    let picture = state.draw(&View::default());
    let keys = (state.exact_key(), state.compact_key());
    let portrait =
        format!("{:?} {moves:?} {winner:?} {payoffs:?} {keys:?} {picture}", state.seat());
    let first = seen.by_hash.entry(state.hash()).or_insert_with(|| portrait.clone());
    require!(
        *first == portrait,
        "the hash is that of a different position: it leaves something out"
    );

    if let Some(key) = state.compact_key() {
        let first = seen.by_compact_key.entry(key).or_insert(state.hash());
        require!(*first == state.hash(), "compact_key is that of a different position");
    }

    if let Some(hash) = state.symmetric_hash() {
        let mut below: Vec<_> = moves.iter().map(|&mv| state.after(mv).symmetric_hash()).collect();
        sort::by(&mut below, Ord::cmp);
        let portrait = format!("{below:?} {:?}", winner.map(|side| side == state.turn()));
        let first = seen.by_symmetric_hash.entry(hash).or_insert_with(|| portrait.clone());
        require!(*first == portrait, "symmetric_hash joins positions that are not alike");
    }
    Ok(())
}

/// A position may recur only where the game has declared that it can.
fn check_recurrence<G: Game>(state: &G, earlier: &[Hash]) -> Result<()> {
    let back = earlier.iter().rev().position(|&hash| hash == state.hash()).map(|at| at as u32 + 1);
    let declared = |back| (state.shortest_cycle()..=state.reversible_plies()).contains(&back);
    let consistent = state.reversible_plies() == 0 || back.is_none_or(declared);
    require!(consistent, "the position recurs outside SHORTEST_CYCLE and reversible_plies");
    Ok(())
}
