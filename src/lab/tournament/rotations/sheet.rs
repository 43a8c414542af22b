//! A scoreboard, for people and for programs.

use serde_json::{Value, json};

use super::super::ratings::Rating;
use super::super::sheet::{plot_ratings, rating_cells};
use super::super::sweeps::{self, Estimate};
use super::scoreboard::{MeanPayoff, Scoreboard, sittings};
use crate::lab::document::{Format, Sheet, Table};
use crate::lab::matches::SeatedGame;
use crate::lab::statistics::mean;
use crate::sort;
use crate::text::units::{show_count, show_many};

/// All that is reported of one entrant.
struct Standing {
    entrant: usize,
    payoff: Option<MeanPayoff>,
    lead: Option<MeanPayoff>,
    rating: Option<Rating>,
    games: u64,
    /// The games in which it got more than every other seat.
    wins: u64,
}

impl Scoreboard {
    /// Each entrant's mean payoff, lead and rating, and the details needed to reproduce them. A table
    /// for people has the best entrant first; JSON and CSV keep the order given. HTML also plots Elo,
    /// or in a puzzle the payoff, against each key that is [swept](crate::lab::Entrant::of_sweeps).
    pub fn render(&self, format: Format) -> String {
        let ratings = self.ratings();
        let standing = |(at, &rating)| self.standing(at, rating);
        let mut standings: Vec<_> = ratings.iter().enumerate().map(standing).collect();
        let mut sheet = Sheet::new("Tournament", &self.provenance);
        sheet.note(self.method());
        for (standing, name) in standings.iter().zip(self.entrants()) {
            if let Some(sentence) = self.spending(standing.entrant).describe_full(name) {
                sheet.note(sentence);
            }
            sheet.record(self.record(standing));
        }
        let payoff = |it: &Standing| it.payoff.map_or(f64::NEG_INFINITY, |payoff| payoff.mean);
        sort::by(&mut standings, |a, b| payoff(b).total_cmp(&payoff(a)));
        sheet.table(self.table(&standings));
        if self.plan.seats > 1 {
            plot_ratings(&mut sheet, self.entrants(), &ratings);
        } else {
            self.plot_payoffs(&mut sheet);
        }
        sheet.render(format)
    }

    fn plot_payoffs(&self, sheet: &mut Sheet) {
        let estimate = |entrant| self.payoff(entrant).map(|it| [it.mean, it.low, it.high]);
        let estimates: Vec<Estimate> = (0..self.entrants().len()).map(estimate).collect();
        for plot in sweeps::plots("mean payoff", self.entrants(), &estimates) {
            sheet.plot(&plot);
        }
    }

    fn sittings(&self, entrant: usize) -> impl Iterator<Item = (&SeatedGame, usize)> {
        self.rounds().flat_map(move |round| sittings(round, entrant))
    }

    fn standing(&self, entrant: usize, rating: Option<Rating>) -> Standing {
        let is_won = |&(game, seat): &(&SeatedGame, usize)| {
            let as_good = game.payoffs.iter().filter(|&&payoff| payoff >= game.payoffs[seat]);
            as_good.count() == 1
        };
        Standing {
            entrant,
            payoff: self.payoff(entrant),
            lead: self.lead(entrant),
            rating,
            games: self.sittings(entrant).count() as u64,
            wins: self.sittings(entrant).filter(is_won).count() as u64,
        }
    }

    fn forfeits(&self) -> usize {
        let games = self.rounds().flat_map(|round| &round.games);
        games.filter(|game| game.reason.starts_with("forfeit")).count()
    }

    /// What a reader must know to trust the table.
    fn method(&self) -> String {
        let rounds = self.rounds().len() as u64;
        let games: usize = self.rounds().map(|round| round.games.len()).sum();
        let mut text =
            format!("{} in {}", show_many(games as u64, "game"), show_many(rounds, "round"));
        if rounds < self.plan.schedule.rounds {
            text += &format!(", out of {}", show_count(self.plan.schedule.rounds));
        }
        text += ". In a round, each entrant has each seat of one opening. Each round is one trial";
        let distinct = self.distinct_rounds().len() as u64;
        if distinct < rounds {
            text += &format!(", but only {} are distinct", show_count(distinct));
        }
        text += &format!(". The lead is over {}.", self.entrants()[0]);
        match self.forfeits() {
            0 => text,
            games => format!("{text} Forfeited: {}.", show_many(games as u64, "game")),
        }
    }

    fn table(&self, standings: &[Standing]) -> Table {
        let has_rivals = self.plan.seats > 1;
        let mut headings =
            vec!["rank", "entrant", "payoff", "95% interval", "lead", "95% interval"];
        if has_rivals {
            headings.extend(["Elo", "95% interval", "won"]);
        }
        headings.extend(["nodes a move", "ms a move"]);

        let mut table = Table::new(&headings, 2);
        for (rank, standing) in (1..).zip(standings) {
            let Standing { entrant, payoff, lead, rating, games, wins } = *standing;
            let mut cells = vec![format!("{rank}"), self.entrants()[entrant].clone()];
            cells.extend(mean_cells(payoff));
            cells.extend(mean_cells(lead));
            if has_rivals {
                cells.extend(rating_cells(rating, entrant == 0));
                cells.push(format!("{}/{}", show_count(wins), show_count(games)));
            }
            let spending = self.spending(entrant);
            cells.extend([spending.show_nodes(), spending.show_milliseconds()]);
            table.push(cells);
        }
        table
    }

    fn record(&self, standing: &Standing) -> Value {
        let Standing { entrant, payoff, lead, rating, games, wins } = *standing;
        let mean_in_seat = |wanted: usize| {
            let own = self.sittings(entrant).filter(|&(_, seat)| seat == wanted);
            mean(&own.map(|(game, seat)| game.payoffs[seat].into()).collect::<Vec<f64>>())
        };
        let mut json = json!({
            "strategy": self.entrants()[entrant],
            "payoff": payoff.map(|it| it.mean),
            "payoff_low": payoff.map(|it| it.low),
            "payoff_high": payoff.map(|it| it.high),
            "lead": lead.map(|it| it.mean),
            "lead_low": lead.map(|it| it.low),
            "lead_high": lead.map(|it| it.high),
            "elo": rating.map(|it| it.elo),
            "elo_low": rating.map(|it| it.low),
            "elo_high": rating.map(|it| it.high),
            "payoffs": (0..self.plan.seats).map(mean_in_seat).collect::<Vec<_>>(),
            "games": games,
            "wins": (self.plan.seats > 1).then_some(wins),
            "rounds": self.rounds().len(),
            "distinct": self.distinct_rounds().len(),
            "forfeits": self.forfeits(),
        });
        for (key, value) in self.spending(entrant).fields() {
            json[key] = value;
        }
        json
    }
}

fn mean_cells(payoff: Option<MeanPayoff>) -> [String; 2] {
    let Some(MeanPayoff { mean, low, high }) = payoff else { return ["-", "-"].map(str::to_owned) };
    [format!("{mean:.3}"), format!("{low:.3} to {high:.3}")]
}
