use std::sync::{Arc, Mutex};

use gunnery::ViewBatch;

/// Views that Python code can reach. No Python code may run under the lock.
pub(crate) type SharedViews = Arc<Mutex<ViewBatch>>;
