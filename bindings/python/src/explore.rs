//! The page in a browser, served until Ctrl-C.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use plytree::explore::{Explorer, Server};
use plytree::games::Catalogue;
use plytree::search::Control;
use plytree::{Error, Result};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::exit;
use crate::failure::exception;
use crate::game::Game;
use crate::gate::this_thread;
use crate::task::{Given, Task};

/// How long a search keeps a game in Python to itself, before a click gets a turn.
const TURN: Duration = Duration::from_millis(10);

/// Serves the page, once `announce` has been given its address.
#[pyfunction]
pub fn explore(py: Python<'_>, task: Given, port: u16, announce: Bound<PyAny>) -> PyResult<()> {
    let task = Task::new(py, task)?;
    task.options.finish()?;
    let game = task.game.clone();
    let home = game.enter(py, || task.subject().map_err(exception))?;
    let request = task.request.clone().control(sharing(game.clone()));
    let server = Server::bind(port).map_err(exception)?;
    announce.call1((server.address(),))?;

    let job = &task.job;
    let served = py.detach(|| {
        let searched = game.clone();
        let explorer = Explorer::new(&Catalogue::new()).with_home(home).with_request(request);
        let mut explorer = explorer.with_guard(move |search| run_search(&searched, search));
        let mut answer = |question: &str| {
            Python::attach(|py| {
                let answer = game.enter(py, || Ok(explorer.answer(question)));
                answer.unwrap_or_else(|error| {
                    if !error.is_instance_of::<PyException>(py) {
                        job.note(Err(error.clone_ref(py)));
                    }
                    Explorer::refusal(reported(py, &error))
                })
            })
        };
        server.serve(&mut answer, &job.control())
    });
    job.check()?;
    served.map_err(exception)
}

/// Runs a search on its background thread, as any call from Python would be run.
fn run_search(game: &Game, search: &mut (dyn FnMut() + Send)) -> Result<()> {
    Python::attach(|py| {
        let result = game.enter(py, || {
            if game.script.is_some() {
                search()
            } else {
                py.detach(search)
            }
            Ok(())
        });
        result.map_err(|error| reported(py, &error))
    })
}

/// Prints an exception's traceback, and gives its message for the page, which carries on.
fn reported(py: Python<'_>, error: &PyErr) -> Error {
    if error.is_instance_of::<PyException>(py) {
        error.display(py);
    }
    Error::new(error)
}

/// A control by which a search lets other threads use the game at times, and ends with Python.
fn sharing(game: Arc<Game>) -> Control {
    let turn_began = Mutex::new(Instant::now());
    Control::polling(move || {
        let Some(script) = &game.script else { return false };
        let began = || turn_began.lock().unwrap_or_else(PoisonError::into_inner);
        if began().elapsed() < TURN {
            return false;
        }
        let lent =
            exit::check(this_thread()).and_then(|()| Python::attach(|py| script.gate.lend(py)));
        *began() = Instant::now();
        lent.is_err()
    })
}
