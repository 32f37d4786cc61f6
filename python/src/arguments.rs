//! Plain arguments. Whatever is wrong with one, it raises `ValueError`.

use std::time::Duration;

use magicboard::{Metric, Order};
use pyo3::prelude::*;

use crate::errors::bad_input;

/// A value that must be `None` or a whole number from 0. `name` is for the message.
pub(crate) fn whole_number(value: &Bound<PyAny>, name: &str) -> PyResult<Option<usize>> {
    let number = value.extract();
    number.map_err(|_| {
        bad_input(format!(
            "{name} must be a whole number from 0, not {value:?}"
        ))
    })
}

/// The same, for the attribute of this name.
pub(crate) fn whole_number_in(options: &Bound<PyAny>, name: &str) -> PyResult<Option<usize>> {
    whole_number(&options.getattr(name)?, name)
}

/// The attribute of this name, which must be `None` or a number of seconds.
pub(crate) fn seconds_in(options: &Bound<PyAny>, name: &str) -> PyResult<Option<Duration>> {
    let value = options.getattr(name)?;
    if value.is_none() {
        return Ok(None);
    }
    match value.extract::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Some(
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        )),
        _ => Err(bad_input(format!(
            "{name} must be a number of seconds from 0, not {value:?}"
        ))),
    }
}

pub(crate) fn metric_named(name: &str) -> PyResult<Metric> {
    match name {
        "given" => Ok(Metric::Given),
        "inverses" => Ok(Metric::Inverses),
        "powers" => Ok(Metric::Powers),
        _ => Err(bad_input(format!(
            "metric is given, inverses or powers, not `{}`",
            name.escape_debug()
        ))),
    }
}

pub(crate) fn order_named(name: &str) -> PyResult<Order> {
    match name {
        "rows" => Ok(Order::Rows),
        "clockwise" => Ok(Order::Clockwise),
        _ => Err(bad_input(format!(
            "order is rows or clockwise, not `{}`",
            name.escape_debug()
        ))),
    }
}
