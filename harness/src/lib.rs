//! Gunnery.
