//! `Teacher`: a built-in strategy as a value.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use gunnery::{Cell, History, Layer, Registry, Rules, Strategy, Stream, Teacher, with_files};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyTuple, PyType},
};

use crate::{
    errors::value_error,
    interrupt::interruptible,
    rules::PyRules,
    view::{Array, Positions, new_array},
};

thread_local! {
    /// A teacher cannot leave its thread, so each thread makes its own for every Python value that it asks.
    static TEACHERS: RefCell<Vec<(Weak<Strategy>, Teacher)>> = const { RefCell::new(Vec::new()) };
}

/// A built-in strategy that can be asked about any position, in any order. `gunnery.strategy` makes one.
#[pyclass(name = "Teacher", module = "gunnery", frozen)]
pub(crate) struct PyTeacher {
    strategy: Arc<Strategy>,
    rules: Rules,
}

impl PyTeacher {
    /// Puts a question about each game, with its answers, its pending cells and its stream.
    fn ask(
        &self,
        py: Python<'_>,
        view: &Positions,
        mut ask: impl FnMut(&mut Teacher, &History, &[Cell], &mut Stream) + Send,
    ) -> PyResult<()> {
        self.check_rules(py, &view.engine_rules())?;
        view.without_gil(py, 0..view.len(), |views, slot| {
            self.with_teacher(|teacher| {
                teacher.reserve(views.len());
                ask(teacher, &views.history(slot), &views.cells(slot, Layer::Pending), views.stream(slot));
            })
        })
    }

    /// It is out of the list meanwhile, so that one which panics is not asked again.
    fn with_teacher(&self, work: impl FnOnce(&mut Teacher)) -> PyResult<()> {
        let owner = Arc::downgrade(&self.strategy);
        let known = TEACHERS.with_borrow_mut(|all| {
            all.retain(|(owner, _)| owner.strong_count() > 0);
            all.iter().position(|(it, _)| it.ptr_eq(&owner)).map(|at| all.swap_remove(at).1)
        });
        let teacher = known.map_or_else(|| Teacher::new(&self.strategy, &self.rules), Ok);
        let mut teacher = teacher.map_err(|fault| value_error(format!("{} {fault}", self.name())))?;
        work(&mut teacher);
        TEACHERS.with_borrow_mut(|all| all.push((owner, teacher)));
        Ok(())
    }

    fn check_rules(&self, py: Python<'_>, rules: &Rules) -> PyResult<()> {
        if *rules == self.rules {
            return Ok(());
        }
        let shown = |rules: &Rules| PyRules::from(rules).into_bound_py_any(py)?.repr();
        let (name, own, other) = (self.name(), shown(&self.rules)?, shown(rules)?);
        Err(value_error(format!(
            "this {name} plays {own}, and the view is of {other}: make one with gunnery.strategy({name:?}, rules=view.rules)"
        )))
    }
}

#[pymethods]
impl PyTeacher {
    #[new]
    fn new(py: Python<'_>, name: String, rules: &PyRules) -> PyResult<Self> {
        let (rules, own) = (rules.rules.clone(), rules.rules.clone());
        let strategy = interruptible(py, move || with_files(Registry::new()).strategy(&name, &own))?;
        Ok(Self { strategy: Arc::new(strategy.map_err(value_error)?), rules })
    }

    /// Its name and options, for which it stands in an experiment.
    #[getter]
    fn name(&self) -> &str {
        self.strategy.name()
    }

    #[getter]
    fn rules(&self) -> PyRules {
        (&self.rules).into()
    }

    /// The flat index of its next shot, or an array of them for a batch. The game's own stream breaks ties.
    fn choose<'py>(&self, py: Python<'py>, view: &Positions) -> PyResult<Bound<'py, PyAny>> {
        let mut cells = Vec::new();
        self.ask(py, view, |teacher, history, pending, stream| {
            cells.push(teacher.choose(history, pending, stream));
        })?;
        let index = |cell| view.board.index(cell) as i64;
        if view.games.is_none() {
            let cell = cells[0].ok_or_else(|| value_error("the game is over: there is no shot to choose"))?;
            return index(cell).into_bound_py_any(py);
        }
        // A vector environment shows a game that has ended, and takes any action for it.
        Ok(PyArray1::from_iter(py, cells.into_iter().map(|cell| cell.map_or(0, index))).into_any())
    }

    /// The cells among which `choose` picks evenly, as a Boolean array.
    fn choices<'py>(&self, py: Python<'py>, view: &Positions) -> Array<'py, bool> {
        let mut choices = Vec::new();
        self.ask(py, view, |teacher, history, pending, _| choices.push(teacher.choices(history, pending)))?;
        new_array(py, &shape(view), |out| {
            for (cells, out) in choices.iter().zip(out.chunks_exact_mut(view.board.area())) {
                cells.iter().for_each(|&cell| out[view.board.index(cell)] = true);
            }
        })
    }

    /// How much it likes each cell, as `float32`, with 0 where it cannot fire.
    fn scores<'py>(&self, py: Python<'py>, view: &Positions) -> Array<'py, f32> {
        let mut scores = Vec::new();
        self.ask(py, view, |teacher, history, pending, _| {
            scores.extend(teacher.scores(history, pending).into_iter().map(|score| score as f32));
        })?;
        PyArray1::from_vec(py, scores).reshape(shape(view))
    }

    /// It never changes, and each match deep-copies the instance that holds it.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), (self.name(), self.rules()).into_pyobject(py)?))
    }

    fn __repr__(&self) -> String {
        format!("<Teacher {} for {}>", self.name(), self.rules.name())
    }
}

fn shape(view: &Positions) -> Vec<usize> {
    view.games.into_iter().chain([view.board.rows(), view.board.columns()]).collect()
}
