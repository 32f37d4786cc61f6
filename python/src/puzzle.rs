//! The native puzzle. `../magicboard/_native.pyi` gives its types as Python sees them.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use magicboard::{
    Board, Budget, Metric, Pattern, PuzzleBuilder, Scramble, Sequence, ShardWorker, Share, Solver,
    Stop, count_boards, render,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{metric_named, order_named, whole_number};
use crate::boards::{FLAT_LIST_IS_AMBIGUOUS, Lists};
use crate::errors::{OrRaise, bad_input};
use crate::limits::Limits;
use crate::route::Route;
use crate::search::{Answer, Search};
use crate::solvers::Solvers;

/// What a list of every shortest sequence may take, if the caller sets no limit.
const USUAL_BYTES_FOR_SEQUENCES: usize = 1 << 30;
const BYTES_PER_LIST: usize = 64;

#[pyclass(frozen, module = "magicboard._native")]
pub(crate) struct Puzzle {
    pub(crate) inner: magicboard::Puzzle,
    pub(crate) lists: Lists,
    solvers: Solvers,
    /// Made by the first task of a census that comes to this process, and kept for the others.
    pub(crate) shard_worker: OnceLock<ShardWorker>,
}

impl Puzzle {
    fn new(inner: magicboard::Puzzle, is_order_given: bool) -> Self {
        Self {
            lists: Lists::of(&inner, is_order_given),
            inner,
            solvers: Solvers::default(),
            shard_worker: OnceLock::new(),
        }
    }

    pub(crate) fn board(&self, board: &Bound<PyAny>) -> PyResult<Board> {
        self.lists.read(&self.inner, board)?.try_into().or_raise()
    }

    fn scramble(&self, text: &str) -> PyResult<Scramble> {
        self.inner.parse_scramble(text).or_raise()
    }

    fn sequence(&self, indices: &Bound<PyAny>) -> PyResult<Sequence> {
        let indices = indices.extract::<Vec<usize>>();
        let indices = indices.map_err(|_| bad_input("moves are text, names, or indices from 0"))?;
        self.inner.sequence_from_indices(&indices).or_raise()
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn load(
        name: PathBuf,
        contents: &[u8],
        order: Option<&str>,
        start: Option<&str>,
        moves: Option<&str>,
        metric: Option<&str>,
    ) -> PyResult<Self> {
        // The metric comes last, since all the moves together might have too many powers.
        let puzzle = magicboard::Puzzle::load_from(&name, contents, Some(Metric::Given));
        let mut puzzle = puzzle.or_raise()?;
        if let Some(order) = order {
            puzzle = puzzle.with_order(order_named(order)?).or_raise()?;
        }
        if let Some(start) = start {
            puzzle = puzzle.with_start(start).or_raise()?;
        }
        if let Some(moves) = moves {
            puzzle = puzzle.with_moves(moves).or_raise()?;
        }
        let metric = metric.map_or(Ok(Metric::usual_for(&name)), metric_named)?;
        Ok(Self::new(
            puzzle.with_metric(metric).or_raise()?,
            order.is_some(),
        ))
    }

    #[staticmethod]
    fn from_generators(
        gathers: Vec<Vec<usize>>,
        names: Vec<String>,
        start: Vec<usize>,
        metric: &str,
    ) -> PyResult<Self> {
        let mut builder = PuzzleBuilder::new(&start).or_raise()?;
        for (name, gather) in names.iter().zip(&gathers) {
            builder.add_move(name, gather).or_raise()?;
        }
        let puzzle = builder.build().or_raise()?;
        let puzzle = puzzle.with_metric(metric_named(metric)?).or_raise()?;
        let is_order_given = false;
        Ok(Self::new(puzzle, is_order_given))
    }

    fn name(&self) -> &str {
        self.inner.name()
    }

    fn start(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.lists.write(py, self.inner.start())
    }

    fn check_takes_flat_lists(&self) -> PyResult<()> {
        match self.lists {
            Lists::Flat(_) => Ok(()),
            Lists::Rows => Err(bad_input(FLAT_LIST_IS_AMBIGUOUS)),
        }
    }

    fn move_names(&self) -> Vec<&str> {
        self.inner.move_names().collect()
    }

    fn generators(&self) -> Vec<Vec<usize>> {
        self.lists.gathers(&self.inner)
    }

    fn warnings(&self) -> Vec<String> {
        self.inner.warnings().into()
    }

    fn tells_tiles_apart(&self) -> PyResult<bool> {
        let solver = Solver::new(&self.inner, &Budget::default());
        Ok(solver.or_raise()?.tells_tiles_apart())
    }

    /// A board with blanks comes back as text.
    fn read_boards(&self, py: Python, boards: Vec<Bound<PyAny>>) -> PyResult<Vec<Py<PyAny>>> {
        let write = |pattern: &Pattern| match pattern.to_board() {
            Some(board) => self.lists.write(py, &board),
            None => pattern.to_string().into_py_any(py),
        };
        let patterns = self.lists.read_each(&self.inner, &boards)?;
        patterns.iter().map(write).collect()
    }

    fn board_text(&self, board: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.lists.read(&self.inner, board)?.to_string())
    }

    fn moves_text(&self, indices: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.sequence(indices)?.to_string())
    }

    /// `moves` is a scramble, or indices.
    fn apply(&self, moves: &Bound<PyAny>, board: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let board = self.board(board)?;
        let after = match moves.extract::<&str>() {
            Ok(text) => self.scramble(text)?.apply(&board),
            Err(_) => self.inner.apply(&board, &self.sequence(moves)?),
        };
        self.lists.write(moves.py(), &after.or_raise()?)
    }

    fn draw_way(&self, board: &Bound<PyAny>, indices: &Bound<PyAny>) -> PyResult<String> {
        let (from, moves) = (self.board(board)?, self.sequence(indices)?);
        let mut svg = Vec::new();
        render::way(&self.inner, &from, &moves, &mut svg, &Budget::default()).or_raise()?;
        Ok(String::from_utf8(svg)?)
    }

    /// `options` also has the attribute `scrambles`.
    fn solve(
        &self,
        py: Python,
        boards: Vec<Bound<PyAny>>,
        options: &Bound<PyAny>,
        limits: &Bound<PyAny>,
    ) -> PyResult<Vec<Answer>> {
        let boards = self.lists.read_each(&self.inner, &boards)?;
        let search = Search::read(options)?;
        let route = Route::read(&self.inner, self.lists, options)?;
        let scrambles: Vec<String> = options.getattr("scrambles")?.extract()?;
        let scrambles = scrambles.iter().map(|text| self.scramble(text));
        let scrambles: Vec<Scramble> = scrambles.collect::<PyResult<_>>()?;
        Limits::read(limits)?.run(py, |budget, cancel| {
            self.solvers.lend(&self.inner, budget, |solver| {
                let wanted = boards.into_iter().take_while(|_| !cancel.load(Relaxed));
                let answer = |(index, board)| {
                    search.answer(solver, &route.ends(board)?, scrambles.get(index))
                };
                wanted.enumerate().map(answer).collect()
            })
        })
    }

    /// Whether the share was finished, and its first sequence if it has one.
    fn solve_share(
        &self,
        start: &Bound<PyAny>,
        end: &Bound<PyAny>,
        length: usize,
        share: (usize, usize),
        limits: &Bound<PyAny>,
    ) -> PyResult<(bool, Option<Vec<usize>>)> {
        let (from, to) = (self.board(start)?, self.board(end)?);
        let share = Share::new(share.0, share.1).or_raise()?;
        Limits::read(limits)?.run(limits.py(), |budget, _| {
            let search = |solver: &mut Solver| solver.solve_share(&from, &to, length, share);
            match self.solvers.lend(&self.inner, budget, search) {
                Err(magicboard::Error::Stopped(_)) => Ok((false, None)),
                found => Ok((true, found?)),
            }
        })
    }

    fn all_shortest(
        &self,
        board: &Bound<PyAny>,
        options: &Bound<PyAny>,
        limit: &Bound<PyAny>,
        limits: &Bound<PyAny>,
    ) -> PyResult<Vec<Vec<usize>>> {
        let search = Search::read(options)?;
        let route = Route::read(&self.inner, self.lists, options)?;
        let ends = route
            .ends(self.lists.read(&self.inner, board)?)
            .or_raise()?;
        let limit = whole_number(limit, "limit")?.unwrap_or(usize::MAX);
        let limits = Limits::read(limits)?;
        let room = limits.memory.unwrap_or(USUAL_BYTES_FOR_SEQUENCES);
        limits.run(board.py(), |budget, _| {
            self.solvers.lend(&self.inner, budget, |solver| {
                let mut found = Vec::new();
                for moves in solver.sequences(&search.query(&ends))?.take(limit) {
                    let moves = moves?;
                    // Each is there three times in the end: here, and in Python as indices and as names.
                    if found.len() * 3 * (BYTES_PER_LIST + size_of_val(moves.indices())) > room {
                        return Err(Stop::Memory.into());
                    }
                    found.push(moves.indices().into());
                }
                Ok(found)
            })
        })
    }

    /// In decimal.
    fn count_boards(&self, limits: &Bound<PyAny>) -> PyResult<Option<String>> {
        let count = |budget: &_, _: &_| count_boards(&self.inner, budget);
        let boards = Limits::read(limits)?.run(limits.py(), count)?;
        Ok(boards.map(|boards| boards.to_string()))
    }
}
