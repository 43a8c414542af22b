//! `plytree explore`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::{Passed, remark};
use crate::Result;
use crate::error::bail;
use crate::explore::{Explorer, Server, Subject, limits};
use crate::games::Catalogue;
use crate::search::{Control, Limits};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
}

pub(super) fn run(context: &Context, args: &Args, games: &Catalogue) -> Result<Passed> {
    let common = context.common;
    if common.positions.is_some() {
        bail!("explore opens one position: give --position in the place of --positions");
    }
    if common.time > Some(limits::SEARCH_TIME) {
        bail!(
            "a search on the page takes at most {} seconds: lower --time",
            limits::SEARCH_TIME.as_secs()
        );
    }
    let request = context.request(Limits::default());
    let mut explorer = Explorer::new(games).with_home(home(context)?).with_request(request);

    let server = Server::bind(args.port)?;
    let address = server.address();
    context.tell(&Answer { json: json!({ "address": address }), text: address.clone() })?;
    if !args.no_open && open::that_detached(&address).is_err() {
        remark("note: no browser would start, so open that address yourself");
    }
    remark("Press Ctrl-C to stop.");
    server.serve(&mut |question| explorer.answer(question), &Control::new())?;
    Ok(true)
}

fn home(context: &Context) -> Result<Subject> {
    let mut home =
        Subject::new(&context.game_spec, &context.tree, context.workbench.registry().clone());
    home.weights = context.common.weights.as_ref().map(|weights| weights.0.clone());
    home.book = context.book(false)?.map(|book| (book, context.probe()));
    if let Some(table) = context.common_tablebase()? {
        home = home.with_tablebase(table);
    }
    // This fails now if the weights are wrong.
    context.quiet_contender(context.workbench.usual_strategy("minimax"))?;
    context.common.strategy.iter().try_fold(home, |home, spec| home.with_strategy(spec))
}
